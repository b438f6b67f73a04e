import { expect, test } from "vitest";
import { ClaudeCode, READ_NOTE } from "../../test/support/claude-code";
import { Scratch } from "../../test/support/scratch";
import { printTable, quantile } from "../support/figures";
import { FIFTY_RULES, replyOf } from "../support/samples";

const [ROUNDS, STEPS, WARM_UP] = [6, 60, 10];
const PROSE = replyOf(1).split("\n\n").slice(1, 3).join("\n\n");

/** The time from each request to the next, when the model answers at once with prose and a Read. */
async function stepTimes(rules: object | undefined, prose: string, steps = STEPS) {
  const arrivals: number[] = [];
  const script = () =>
    arrivals.push(performance.now()) > steps
      ? "We utilize it."
      : [{ text: prose.split(/(?<=\n)/) }, READ_NOTE];
  const claude = await (rules ? ClaudeCode.connected(rules, script) : ClaudeCode.in(new Scratch(), script));
  expect(await claude.print("go")).toBe(rules ? "We use it.\n" : "We utilize it.\n");
  await claude.box.copydesk(["disconnect"]);
  return arrivals.slice(WARM_UP + 1).map((time, i) => time - arrivals[WARM_UP + i]);
}

test("a step", async () => {
  const kinds = {
    "no hook": () => stepTimes(undefined, PROSE),
    "mod, 50 rules, a clean reply": () => stepTimes(FIFTY_RULES, PROSE),
    "mod, 50 rules, a fix in each reply": () => stepTimes(FIFTY_RULES, `We utilize it. ${PROSE}`),
    "the same, and the pack secrets on tool output": () =>
      stepTimes({ ...FIFTY_RULES, use: ["secrets"] }, `We utilize it. ${PROSE}`),
  };
  const times = Object.keys(kinds).map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++)
    for (const [i, run] of Object.values(kinds).entries()) times[i].push(...(await run()));
  const medians = times.map((each) => quantile(each, 0.5));
  console.log(`A step of the real client, with ${PROSE.length} characters of prose in five lines`);
  printTable([
    ["", "ms", "ratio"],
    ...Object.keys(kinds).map((name, i) => [
      name,
      medians[i].toFixed(1),
      `${(medians[i] / medians[0]).toFixed(2)}×`,
    ]),
  ]);
});

test("a long session", async () => {
  const [bare, hooked] = [await stepTimes(undefined, PROSE, 410), await stepTimes(FIFTY_RULES, PROSE, 410)];
  const rows = [0, 300].map((from) => {
    const [without, with_] = [bare, hooked].map((times) => quantile(times.slice(from, from + 100), 0.5));
    return [
      `steps ${from + 1} to ${from + 100}`,
      without.toFixed(1),
      with_.toFixed(1),
      `${(with_ / without).toFixed(2)}×`,
    ];
  });
  console.log("\nAs the transcript grows");
  printTable([["", "no hook, ms", "mod, ms", "ratio"], ...rows]);
});
