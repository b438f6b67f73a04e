import { setTimeout as sleep } from "node:timers/promises";
import { test } from "vitest";
import { ClaudeCode } from "../../test/support/claude-code";
import { Scratch } from "../../test/support/scratch";
import { printTable } from "../support/figures";
import { FOUR_PACKS } from "../support/samples";

/** About 60 tokens a second. */
const PACE = { characters: 12, everyMs: 50 };
const PARAGRAPH =
  "The cache drops the old rows before it returns, and each worker then reads both indexes again on the first request. " +
  "That is why the second call is slower than the first, even when the queue is empty.\n\n";
const REPLY = `Zebra crossings aside, here is the cause. ${PARAGRAPH.repeat(6)}`;

const withRule = (rule: object) => ({ use: FOUR_PACKS, rules: [{ id: "r", ...rule }] });
const SETUPS = {
  "no hook": undefined,
  "four packs": { use: FOUR_PACKS },
  "with language": withRule({ check: "language", language: "en" }),
  "with max-words 300": withRule({ check: "max-words", limit: 300 }),
  "with decision-prompt": withRule({ check: "decision-prompt" }),
  "with a block rule, which holds it all": withRule({ check: "words", words: ["Heron"], action: "block" }),
};

/** From the model's first character until its first word is in the terminal. */
async function firstText(rules: object | undefined) {
  let startedAt = 0;
  const pieces = (REPLY.match(new RegExp(`[^]{1,${PACE.characters}}`, "g")) ?? []).flatMap((piece, i) => [
    () => sleep((startedAt ||= performance.now()) + i * PACE.everyMs - performance.now()),
    piece,
  ]);
  const script = [{ text: pieces }];
  const claude = await (rules ? ClaudeCode.connected(rules, script) : ClaudeCode.in(new Scratch(), script));
  const terminal = await claude.terminal();
  await terminal.submit("go");
  await terminal.shows(/Zebra/);
  const ms = performance.now() - startedAt;
  await terminal.close();
  await claude.box.copydesk(["disconnect"]);
  return ms;
}

test("first text", async () => {
  const paragraphMs = (PARAGRAPH.length / PACE.characters) * PACE.everyMs;
  const times: number[] = [];
  for (const rules of Object.values(SETUPS)) times.push(await firstText(rules));
  console.log(`\nFirst text on screen. The model writes a paragraph in ${paragraphMs.toFixed(0)} ms.`);
  printTable([
    ["", "ms", "paragraphs later than with no hook"],
    ...Object.keys(SETUPS).map((name, i) => [
      name,
      times[i].toFixed(0),
      ((times[i] - times[0]) / paragraphMs).toFixed(2),
    ]),
  ]);
});
