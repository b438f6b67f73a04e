import fc from "fast-check";
import { expect, test } from "vitest";
import { DIST } from "../../scripts/paths";
import { isInteractiveClient } from "../../src/agents/claude/client-process";
import { annotationOf, suggestedText } from "../../src/assist/assist";
import { findCodeLike } from "../../src/assist/code-like";
import { withoutSecrets } from "../../src/assist/history-secrets";
import { ownProse } from "../../src/assist/own-prose";
import { Scheduler } from "../../src/assist/scheduler";
import { familyOf, formatTokens } from "../../src/assist/tokens";
import { applyEdits, fill } from "../../src/engine/text/edit";
import { type Range, slice } from "../../src/engine/text/range";
import { untypedAfter } from "../../src/engine/text/untyped";
import { ModuleRunner } from "../../src/runtime/processes/module";
import { loadRuleText } from "../../src/runtime/rules/rule-store";
import { TypingSources } from "../../src/runtime/typing/sources";
import { TypingHelp } from "../../src/runtime/typing/typing-help";
import { KEY } from "../support/fake-secrets";

const typingHelp = new TypingHelp(new TypingSources("/nowhere", [], DIST), new ModuleRunner());
const helpFor = (input: string, options: object, more = {}) =>
  typingHelp.assist(
    { loaded: loadRuleText("", "{}"), cwd: "/nowhere", options, symbols: ["parseRuleFile"] },
    {
      input,
      cursor: input.length,
      buffer: "",
      caller: { cwd: "/nowhere" },
      log: (cause) => expect.fail(String(cause)),
      ...more,
    },
  );
const suggestion = async (input: string, words?: string[]) =>
  suggestedText(await helpFor(input, { spelling: true, words }), input);

test.each([
  [
    { expand: { pr: "pull request", "cube cuddle": "kubectl" } },
    "Pr it with cube cuddle, not `pr`",
    "Pull request it with kubectl, not `pr`",
  ],
  [
    { normalize: true },
    "um, i think  the the new “fix” works , see `a  b`\n    indented  too",
    'I think the new "fix" works, see `a  b`\n    indented  too',
  ],
  [{ normalize: true }, "I said that that is fine.", undefined],
  [{ complete: true, spelling: true }, "call parseRu", "call parseRuleFile"],
  [{ normalize: true, spelling: true }, "i think  teh test fails", "i think  the test fails"],
  [{ spelling: true }, "i think  it fails", undefined],
  ...[
    "why does this fail\n\n    def f(x):\n        return  1",
    "see\nNAME  READY\nweb   1/1",
    "fix it\nfor i in range(3):",
    "fix it\nCOPY . .",
    "run npm test test/foo",
    "then git add . and push",
    "set the index i to zero",
  ].map((input): [object, string, undefined] => [{ normalize: true }, input, undefined]),
  [{ spelling: true, complete: true }, "!echo teh parseRu", undefined],
  [{ spelling: true }, "please refr", undefined],
  [{ complete: true, spelling: true }, "fix teh parseRu", "fix the parseRu"],
  [{ complete: true, tickets: ["ENG-41 Login"] }, "fix eng-4", undefined],
  [{ complete: true, tickets: { "ENG-41": "Login" } }, "fix ENG-", "fix ENG-41"],
])("with %j, %j becomes %j", async (options, input, text) => {
  expect(suggestedText(await helpFor(input, options), input)).toBe(text);
});

test("nothing that was pasted is changed, not even a word that is only partly pasted", async () => {
  const input = "fix teh functon: the adress is wrong";
  const untyped = [{ start: input.indexOf("ton"), end: input.length }];
  expect(suggestedText(await helpFor(input, { spelling: true }, { untyped }), input)).toBe(
    "fix the functon: the adress is wrong",
  );
});

test("whatever is typed and pasted, in whatever order, no change touches a pasted character", async () => {
  const text = fc.constantFrom("teh ", " functon", "i think  so", "\n", "recieve", " ", "“a”", "");
  const step = fc.record({ text, at: fc.nat(), erased: fc.nat(3), isTyped: fc.boolean() });
  const property = fc.asyncProperty(
    fc.array(step, { maxLength: 8 }),
    fc.boolean(),
    async (steps, spelling) => {
      // Each pasted character is a "p" in the mask.
      let [input, mask] = ["", ""];
      let untyped: Range[] = [];
      for (const { text, at, erased, isTyped } of steps) {
        const start = at % (input.length + 1);
        const edit = { start, end: Math.min(input.length, start + erased), text };
        input = applyEdits(input, [edit]);
        mask = applyEdits(mask, [{ ...edit, text: (isTyped ? "t" : "p").repeat(text.length) }]);
        untyped = untypedAfter(untyped, edit, isTyped);
      }
      expect(fill("t".repeat(input.length), untyped, "p")).toBe(mask);
      const { suggestion } = await helpFor(input, { spelling, normalize: true }, { untyped });
      for (const change of suggestion?.changes ?? []) expect(slice(mask, change)).not.toContain("p");
    },
  );
  await fc.assert(property, { seed: 15, numRuns: 300 });
});

test("any text can be searched for code, and what is found lies within it", () => {
  const piece = fc.constantFrom(..."git |run |-f|ERROR: |\n|\r\n|  |\t|{|a|=|: |😀|for i in x:|.".split("|"));
  const property = fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
    const text = pieces.join("");
    for (const { start, end } of findCodeLike(text))
      expect(0 <= start && start <= end && end <= text.length).toBe(true);
    expect(ownProse(text).reading).toHaveLength(text.length);
  });
  fc.assert(property, { seed: 15, numRuns: 500 });
});

test("a dismissed change is not offered again, and the others are", async () => {
  const { suggestion } = await helpFor("fix teh test", { spelling: true });
  const dismissed = suggestion?.changes.map(({ key }) => key);
  const input = "now fix teh functon too";
  expect(suggestedText(await helpFor(input, { spelling: true }, { dismissed }), input)).toBe(
    "now fix teh function too",
  );
});

test.each([
  ["the password is swordfish, ok", "the password is [REDACTED], ok"],
  ["the password for the staging db is tulips", "the password for the staging db is [REDACTED]"],
  ["log in with admin / Tr0ub4dor and check", "log in with admin / [REDACTED] and check"],
  [`use ${KEY}`, "use [REDACTED]"],
  ["the password is wrong in the form", "the password is wrong in the form"],
  ["make the password field required", "make the password field required"],
])("Recall lists %j as %j", (text, listed) => {
  expect(withoutSecrets(text)).toBe(listed);
});

test.each([
  [{}, 100_000, /^~\d+ tokens \(uses <1% of the free context\)$/],
  [{}, 1000, /\(uses \d\d% of the free context\)$/],
  [{}, 50, /· Will not fit in the context$/],
  [{ budget: 20 }, 100_000, /· Over your budget of 20$/],
])("with %j and %d tokens left, the meter reads %s", async (options, left, reading) => {
  const context = { tokens: 200_000 - left, window: 200_000, model: "some-gateway" };
  expect(
    annotationOf(await helpFor("Explain the parser. ".repeat(25), { tokens: true, ...options }, { context })),
  ).toMatch(reading);
});

test("a secret in the draft is located and not quoted, also with the meter off", async () => {
  expect((await helpFor(`Use ${KEY}`, { tokens: true, secrets: false })).secrets).toEqual([]);
  expect((await helpFor(`Use ${KEY}`, { tokens: false })).secrets).toEqual([
    { start: 4, end: 4 + KEY.length, message: "This looks like an Anthropic key." },
  ]);
});

test.each([
  ["claude", true],
  ["/Users/Jo Doe/.local/bin/claude --resume", true],
  ["node --no-warnings /usr/lib/node_modules/@anthropic-ai/claude-code/cli.js", true],
  ["C:\\bin\\claude.exe", true],
  ["claude -p hello", false],
  ["claude mcp list", false],
  ["vim claude", false],
  ["/usr/bin/vim /tmp/claude", false],
  ["/usr/bin/less notes/claude", false],
  ["claude-squad", false],
])("%s is Claude Code with a prompt box: %s", (commandLine, isClient) => {
  expect(isInteractiveClient(commandLine)).toBe(isClient);
});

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
        action === "accept" ? scheduler.answerFor(() => buffer) : shown,
      );
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 500 });
});
