import { expect, test } from "vitest";
import { review } from "../../src/engine/review/review";
import { configOf, CONTEXT } from "../support/cases";

const delivered = async (text: string, ...layers: object[]) =>
  (await review(text, configOf(...layers).rules, CONTEXT)).text;

test("packs that contradict each other are named, and the first applies", async () => {
  const layers = [{ use: ["uk-spelling"] }, { use: ["secrets", "us-spelling"] }];
  expect(configOf(...layers).problems).toMatchObject([
    {
      file: "layer1.json",
      column: 19,
      message: expect.stringContaining('"uk-spelling" and "us-spelling" contradict each other'),
    },
  ]);
  expect(await delivered("A color, a colour.", ...layers)).toBe("A colour, a colour.");
  const settled = [...layers, { rules: [{ id: "uk-spelling/words", enabled: false }] }];
  expect([configOf(...settled).problems, await delivered("A colour.", ...settled)]).toEqual([[], "A color."]);
});

test.each([
  ["Co-Authored-By: Claude Opus 4.5 (1M context) <noreply@anthropic.com>", ""],
  ["Co-authored-by: Copilot <1+Copilot@users.noreply.github.com>", ""],
  ["Co-authored-by: Cursor Agent <cursoragent@cursor.com>", ""],
  ["🤖 Generated with [Claude Code](https://claude.com/claude-code)", ""],
  ["Co-Authored-By: Claude Dupont <cd@corp.test>", undefined],
  ["The client is generated with Claude Code's schema.", undefined],
])("no-attribution turns %j into %j", async (line, fixed) => {
  expect(await delivered(`Fix it\n\n${line}`, { use: ["no-attribution"] })).toBe(
    `Fix it\n\n${fixed ?? line}`,
  );
});

test.each([
  ["It is now production-ready.", "deny"],
  ["This is a robust, enterprise-grade design.", "deny"],
  ["It is not yet production ready.", "allow"],
  ["Before it is production-ready, it needs tests.", "allow"],
  ["Is it a production-ready build?", "allow"],
])("plain-speech on %j: %s", async (text, decision) => {
  expect((await review(text, configOf({ use: ["plain-speech"] }).rules, CONTEXT)).decision).toBe(decision);
});

test.each([
  [[], "It leaks."],
  [[{ id: "plain-speech/flattery", enabled: false }], "Great question! It leaks."],
  [[{ id: "plain-speech/flattery", action: "warn" }], "Great question! It leaks."],
  [
    [
      { id: "plain-speech/flattery", enabled: false },
      { id: "plain-speech/openers", enabled: true },
    ],
    "It leaks.",
  ],
])("what was chosen for flattery holds for opening praise: %j", async (rules, text) => {
  expect(await delivered("Great question! It leaks.", { use: ["plain-speech"], rules })).toBe(text);
});
