import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ClaudeCode, expectOnly, isRedraft } from "../support/claude-code";
import { KEY, PEM } from "../support/fake-secrets";
import { FLATTERY, HOUSE, KEYS, NO_FLATTERY, rules } from "../support/rules";
import { Scratch } from "../support/scratch";
import { sleep } from "../support/wait";

const lineByLine = (text: string) => ({
  text: text.split(/(?<=\n)/).flatMap((line) => [line, () => sleep(150)]),
});

test("MessageDisplay masks keys and spares code on screen, with no host", async () => {
  const reply = `Use ${KEY} here.\n\n\`\`\`\nwe utilize code\n${PEM}\n\`\`\`\n\nWe utilize prose.`;
  const claude = await ClaudeCode.connected(rules(KEYS, HOUSE), [lineByLine(reply)], "bridge");
  const terminal = await claude.terminal();
  await terminal.submit("go");
  const screen = await terminal.shows(/prose\./);
  await terminal.close();
  expectOnly({ screen }, "Use [REDACTED] here.", KEY.slice(13, 40), ...PEM.split("\n").slice(1, -1));
  expect(screen).toMatch(/we utilize code[^]*We use prose\./);
  expect(claude.transcript(), "the bridge reaches the screen only").toContain(KEY);
  expect(claude.box.hosts()).toEqual([]);
});

test("Stop asks for a redraft, with no host", async () => {
  const claude = await ClaudeCode.connected(rules(NO_FLATTERY), [FLATTERY, "It is a cache."], "bridge");
  expect(await claude.print("go")).toBe("It is a cache.\n");
  expect(claude.model.steps()[1]?.latest).toContain("Start with the fact.");
});

test("Stop gives up at the cap, and tells the user", async () => {
  const claude = await ClaudeCode.connected(
    rules(NO_FLATTERY),
    ({ tools }) => (tools?.length ? FLATTERY : "ok"),
    "bridge",
  );
  const terminal = await claude.terminal();
  await terminal.submit("go");
  await terminal.shows(/still breaks the rule "no-flattery" after 2 redrafts/);
  expect(claude.model.steps()).toHaveLength(3);
});

test("with both routes installed, a reply is handled once", async () => {
  const claude = await ClaudeCode.connected({ ...rules(NO_FLATTERY), redrafts: 1 }, () => FLATTERY, "bridge");
  await claude.box.copydesk(["connect"]);
  await claude.print("go");
  expect(claude.model.steps().map(isRedraft)).toEqual([false, true]);
});

test("the bridge works under an awkward home, and blocks nothing once Copydesk is deleted", async () => {
  const box = new Scratch(rules(NO_FLATTERY), "Jo O'Test (work) $HOME");
  await box.copydesk(["connect", "--bridge"]);
  const claude = await ClaudeCode.in(box, [FLATTERY, "It is a cache.", FLATTERY]);
  expect(await claude.print("go")).toBe("It is a cache.\n");
  rmSync(join(box.config, "copydesk"), { recursive: true });
  expect(await claude.print("go")).toBe(`${FLATTERY}\n`);
});
