import { join } from "node:path";
import { expect, test } from "vitest";
import { ClaudeCode, READ_NOTE } from "../../test/support/claude-code";
import { Scratch } from "../../test/support/scratch";
import { printTable, quantile } from "../support/figures";
import { ratioRows } from "../support/processes";
import { FIFTY_RULES, FOUR_PACKS, replyOf, withoutReferences } from "../support/samples";

const [ROUNDS, STEPS, WARM_UP] = [3, 60, 10];
const PROSE = `We utilize it. ${withoutReferences(replyOf(1)).split("\n\n").slice(1, 3).join("\n\n")}`;
const TOOLS = { Bash: { tool: "Bash", input: { command: "echo ok" } }, Read: READ_NOTE };
const EMPTY_MOD = `export function register(on) {
  on("turn.step", async function* ($, e, next) { const stream = next(e); for await (const chunk of stream) yield chunk; return await stream.result; });
}`;

interface Setup {
  rules?: object;
  mod?: string;
}

/** The time from each request to the next, when the model answers at once with prose and a tool call. */
async function stepTimes({ rules, mod }: Setup, call: (typeof TOOLS)["Bash" | "Read"], steps = STEPS) {
  const arrivals: number[] = [];
  const script = () =>
    arrivals.push(performance.now()) > steps ? "We utilize it." : [{ text: PROSE.split(/(?<=\n)/) }, call];
  const claude = await (rules ? ClaudeCode.connected(rules, script) : ClaudeCode.in(new Scratch(), script));
  if (mod) claude.box.write(join(claude.box.config, "skills/copydesk/hooks/copydesk.js"), mod);
  expect(await claude.print("go", "--allowedTools", "Bash(echo *)")).toBe(
    rules && !mod ? "We use it.\n" : "We utilize it.\n",
  );
  await claude.box.copydesk(["disconnect"]);
  return arrivals.slice(WARM_UP + 1).map((time, i) => time - arrivals[WARM_UP + i]);
}

test.each(Object.entries(TOOLS))("a step with %s", async (tool, call) => {
  const setups: Record<string, Setup> = {
    "no hook": {},
    "a mod that only passes the chunks on": { rules: {}, mod: EMPTY_MOD },
    [FOUR_PACKS.join(", ")]: { rules: { use: FOUR_PACKS } },
    "50 rules, and secrets": { rules: { ...FIFTY_RULES, use: ["secrets"] } },
  };
  const times = Object.keys(setups).map((name): [string, number[]] => [name, []]);
  for (let round = 0; round < ROUNDS; round++)
    for (const [name, all] of times) all.push(...(await stepTimes(setups[name], call)));
  console.log(
    `\nA step of the real client: ${PROSE.length} characters of prose with one fix, and a call of ${tool}`,
  );
  printTable(ratioRows(Object.fromEntries(times.map(([name, all]) => [name, quantile(all, 0.5)]))));
});

test("a long session", async () => {
  const runs = [
    await stepTimes({}, TOOLS.Bash, 410),
    await stepTimes({ rules: FIFTY_RULES }, TOOLS.Bash, 410),
  ];
  const rows = [0, 300].map((from) => {
    const [bare, hooked] = runs.map((times) => quantile(times.slice(from, from + 100), 0.5));
    return [
      `steps ${from + 1} to ${from + 100}`,
      bare.toFixed(1),
      hooked.toFixed(1),
      `${(hooked / bare).toFixed(2)}×`,
    ];
  });
  console.log("\nAs the transcript grows");
  printTable([["", "no hook, ms", "Copydesk, ms", "ratio"], ...rows]);
});
