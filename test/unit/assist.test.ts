import fc from "fast-check";
import { expect, test } from "vitest";
import { DIST } from "../../scripts/paths";
import { assist } from "../../src/core/assist/assist";
import { Scheduler } from "../../src/core/assist/scheduler";
import { familyOf, formatTokens } from "../../src/core/assist/tokens";
import { createAssistPorts } from "../../src/host/dictionary";

const ports = createAssistPorts(DIST);
const suggestion = async (input: string, words?: string[]) =>
  (await assist(input, { spelling: true, words }, ports)).rewrite?.text;

test.each([
  ["how do I refcator this functon", "how do I refactor this function"],
  ["Plese fix teh databse conection", "Please fix the database connection"],
  ["why dosen't it recieve the mesage", "why doesn't it receive the message"],
  ["is it nessesary to seperate them", "is it necessary to separate them"],
  ["explian `teh` in @src/teh.ts", "explain `teh` in @src/teh.ts"],
])("corrects %s", async (typed, meant) => {
  expect(await suggestion(typed)).toBe(meant);
});

test.each([
  "run kubectl, then fix useEfect and get_usr_name in the repo",
  "the colour and the color of the user's async middleware",
  "ask Priyanka about the Grafana dashbrd_v2",
  "bitte ändere diese Funktion und schreibe einen neuen Test dafür",
  "por favor corrige esta funcion y agrega pruebas",
  "この関数を直してください",
])("leaves %s", async (typed) => {
  expect(await suggestion(typed)).toBeUndefined();
});

test("the user's own words are never typos", async () => {
  expect(await suggestion("start the servr", ["Servr"])).toBeUndefined();
});

test.each([
  [1, "~1 token"],
  [999, "~999 tokens"],
  [4120, "~4.1k tokens"],
  [250_400, "~250k tokens"],
  [999_800, "~1M tokens"],
])("%d reads %s", (count, text) => {
  expect(formatTokens(count)).toBe(text);
});

test.each([
  ["claude-opus-4-7", "current"],
  ["claude-sonnet-5", "current"],
  ["opus[1m]", "current"],
  ["claude-opus-4-6", "legacy"],
  ["claude-sonnet-4-20250514", "legacy"],
  ["claude-3-7-sonnet-latest", "legacy"],
  ["us.anthropic.claude-haiku-4-5-20251001-v1:0", "legacy"],
])("%s is of the %s family", (model, family) => {
  expect(familyOf(model)).toBe(family);
});

test("however edits, pauses, answers and accepts interleave, nothing stale is shown or applied", async () => {
  const step = fc.tuple(fc.constantFrom("type", "erase", "pause", "answer", "accept"), fc.nat());
  const property = fc.asyncProperty(fc.array(step, { maxLength: 40 }), async (steps) => {
    let [buffer, shown, timer]: [string, string?, (() => void)?] = [""];
    const pending: (() => void)[] = [];
    const scheduler = new Scheduler<string>({
      after: (_, run) => ((timer = run), () => (timer = undefined)),
      compute: (input) => new Promise((answer) => pending.push(() => answer(`for ${input}`))),
      show: (answer) => (shown = answer),
      log: (error) => expect.fail(String(error)),
    });
    for (const [action, n] of steps) {
      if (action === "type" || action === "erase") {
        buffer = action === "type" ? buffer + (n % 2) : buffer.slice(0, -1);
        scheduler.changed(() => buffer, 500);
      }
      if (action === "pause") timer?.();
      if (action === "answer") pending.splice(n % (pending.length || 1), 1)[0]?.();
      await Promise.resolve();
      expect([undefined, `for ${buffer}`]).toContain(
        action === "accept" ? scheduler.answerFor(buffer) : shown,
      );
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 500 });
});
