import { expect, test } from "vitest";
import { placed } from "../../src/config/layers";
import { resolveConfig } from "../../src/config/resolve";
import { parseRuleFile } from "../../src/config/rule-file";
import { review } from "../../src/engine/review/review";
import { configOf, CONTEXT } from "../support/cases";
import { HOUSE, rules } from "../support/rules";

const LOCKED = { ...HOUSE, locked: true };
const BANNED = { id: "banned", check: "words", words: ["synergy"], locked: true };
const delivered = async (text: string, ...layers: object[]) =>
  (await review(text, configOf(...layers).rules, CONTEXT)).text;

test.each([
  { enabled: false },
  { locked: false },
  { action: "warn" },
  { on: ["commit"] },
  { except: ["utilize"] },
  { when: { agent: "subagent" } },
  { words: {} },
  { wordChanges: { utilize: null } },
  { check: "secrets" },
])("no other file changes a locked rule with %j, and its author is told", async (change) => {
  const other = rules({ id: "house", ...change });
  for (const layers of [
    [rules(LOCKED), other],
    [other, rules(LOCKED)],
  ])
    expect(await delivered("Utilize it.", ...layers)).toBe("Use it.");
  expect(configOf(rules(LOCKED), other).problems).toMatchObject([
    { file: "layer1.json", severity: "warning", message: expect.stringContaining("locked in layer0.json") },
  ]);
});

test("a locked gate stays on, and repeating it is no problem", () => {
  const gate = { id: "push", pattern: "gate", when: { runs: "git push" }, message: "No.", locked: true };
  expect(configOf({ nudges: [gate] }, { nudges: [{ id: "push", enabled: false }] }).nudges).toHaveLength(1);
  expect(configOf({ nudges: [gate] }, { nudges: [{ ...gate, enabled: true }] }).problems).toEqual([]);
});

test("a lock alone keeps the earlier file's rule as it is", async () => {
  const layers = [rules(HOUSE), rules({ id: "house", locked: true }), rules({ id: "house", enabled: false })];
  expect(await delivered("Utilize it.", ...layers)).toBe("Use it.");
});

test("a contradicting pack gives way to a locked one, even if it comes first", async () => {
  const policy = { use: ["uk-spelling"], ...rules({ id: "uk-spelling/words", locked: true }) };
  expect(await delivered("The color.", { use: ["us-spelling"] }, policy)).toBe("The colour.");
});

test.each([
  ["takes the same word", { "utilize it": "employ it" }],
  ["undoes its fix", { use: "utilize" }],
])("a locked fix beats a rule that %s", async (_, words) => {
  const other = rules({ id: "other", check: "words", words });
  expect(await delivered("We utilize it.", other, rules(LOCKED))).toBe("We use it.");
});

test("no setting lets a reply through that a locked rule sends back", () => {
  const strict = configOf(
    { whenExhausted: "block", ...rules(BANNED) },
    { whenExhausted: "deliver", redrafts: 0 },
  );
  expect(strict).toMatchObject({ whenExhausted: "block", redrafts: 2, problems: [{}, {}] });
  expect(configOf(rules(BANNED), { redrafts: 0 })).toMatchObject({
    redrafts: 2,
    problems: [{ file: "layer1.json" }],
  });
  expect(configOf(rules(BANNED), { redrafts: 1 })).toMatchObject({ redrafts: 1, problems: [] });
});

test("a change to a pack that is off is no mistake, unless it is a lock", () => {
  expect(configOf(rules({ id: "secrets/mask", replace: "***" })).problems).toEqual([]);
  expect(configOf(rules({ id: "secrets/mask", locked: true })).problems).toMatchObject([
    { severity: "error", message: expect.stringContaining('Add "secrets" to "use"') },
  ]);
  expect(configOf({ nudges: [{ id: "honest-work/weakened-tests", locked: true }] }).problems).toMatchObject([
    { severity: "error", message: expect.stringContaining('Add "honest-work" to "use"') },
  ]);
});

test("root does not leave out the setting that a locked rule depends on", () => {
  const inFolder = (folder: string, file: object) =>
    placed(parseRuleFile(`${folder}/a.json`, JSON.stringify(file), "project"), { folder });
  const outer = inFolder("/shop", { whenExhausted: "block", brief: false, ...rules(BANNED) });
  expect(resolveConfig([outer, inFolder("/shop/web", { root: true })])).toMatchObject({
    whenExhausted: "block",
    brief: true,
    problems: [],
  });
});
