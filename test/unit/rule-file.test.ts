import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { PACK_NAMES } from "../../src/config/packs";
import { formatProblem } from "../../src/config/problem";
import { STARTER_RULE_FILE } from "../../src/config/starter";
import { configOf } from "../support/cases";
import { HOUSE, rules } from "../support/rules";

const ids = (config: ReturnType<typeof configOf>) => config.rules.map(({ id }) => id);

/** The config of a text with ▸ where its one problem must be located, and that problem's message. */
function located(marked: string) {
  const before = marked.slice(0, marked.indexOf("▸")).split("\n");
  const config = configOf(marked.replace("▸", ""));
  expect(config.problems).toMatchObject([{ line: before.length, column: (before.at(-1) ?? "").length + 1 }]);
  return { config, message: config.problems[0]?.message };
}

describe("a mistake in one rule is located and explained, and the next rule applies", () => {
  test.each([
    ['{ "id": "a", "check": ▸"wrods", "words": [] }', 'Did you mean "words"?'],
    ['{ "id": "a", "check": ▸"Regex" }', 'Did you mean "regex"?'],
    ['▸{ "id": "a" }', 'needs a "check"'],
    ['▸{ "check": "secrets" }', "needs a name"],
    ['▸{ "id": "a", "check": "words" }', '"words" is missing'],
    ['{ "id": "a", "check": "words", "words": ▸"x" }', "must be a map in { } or a list in [ ]"],
    ['{ "id": "a", "check": "words", "words": ["x", ▸3] }', 'Each item of "words" must be text'],
    ['{ "id": "a", "check": "words", "words": [▸" "] }', "cannot be blank"],
    ['{ "id": "a", "check": "words", "words": { "x": ▸null } }', '"x" must be text'],
    ['{ "id": "a", "check": "words", "words": ["x"], "action": ▸"fix" }', "A fix needs replacements"],
    ['{ "id": "a", "check": "secrets", "action": ▸"deny" }', "Use fix, redraft, block or warn."],
    ['{ "id": "a", "check": "secrets", "enabled": ▸"no" }', "true or false"],
    ['{ "id": "a", "check": "secrets", "on": [▸"responses"] }', 'Did you mean "response"?'],
    ['{ "id": "a", "check": "secrets", "on": ▸"screen" }', '"on" cannot be "screen"'],
    ['{ "id": "a", "check": "regex", "pattern": ▸"(" }', "not valid: unterminated group"],
    ['{ "id": "a", "check": "regex", "pattern": ▸"(?i)x" }', '"flags": "i"'],
    ['{ "id": "a", "check": "regex", "pattern": ▸"\\bx" }', "backspace"],
    ['{ "id": "a", "check": "regex", "pattern": "x", "flags": ▸"z" }', "not valid flags"],
    ['{ "id": "a", "check": "regex", "pattern": ▸"\\d" }', "lone backslash"],
    ['{ "id": "a" ▸"check": "secrets" }', "comma is missing"],
    ['{ "id": "a", "check": ▸secrets }', "double quotes"],
    ['{ "id": "a", "check": "secrets", "enabled": ▸True }', "lower case"],
    ['{ "id": ▸“a”, "check": "secrets" }', "straight double quotes"],
    ['▸"secrets"', 'Each item of "rules" must be an object'],
  ])("%s", (rule, advice) => {
    const { config, message } = located(`{ "rules": [\n  ${rule},\n  ${JSON.stringify(HOUSE)}\n] }`);
    expect(message).toContain(advice);
    expect(ids(config)).toEqual(["house"]);
  });
});

describe("other mistakes cost no rule", () => {
  const house = JSON.stringify(HOUSE);
  test.each([
    [`{ ▸"rule": [], "rules": [${house}] }`, 'Did you mean "rules"?'],
    [`{ "rules": [], ▸"rules": [${house}] }`, "twice"],
    [`{ "version": ▸2, "rules": [${house}] }`, "Update Copydesk"],
    [`{ "redrafts": ▸-1, "rules": [${house}] }`, "at least 0"],
    [`{ "use": [▸"secret"], "rules": [${house}] }`, 'Did you mean "secrets"?'],
    [`{ "use": ▸"secrets", "rules": [${house}] }`, "must be a list"],
    [`{ "rules": [${house}, { "id": ▸"house", "check": "secrets" }] }`, "already has a rule"],
    [`{ "rules": [${house.replace("}}", '},▸"reson":"x"}')}] }`, 'Did you mean "reason"?'],
    [`{ "rules": [${house}]▸`, "Add }"],
  ])("%s", (text, advice) => {
    const { config, message } = located(text);
    expect(message).toContain(advice);
    expect(ids(config)).toEqual(["house"]);
  });
});

test.each([
  ["[]", "layer0.json:1:1: error: A rule file is one object."],
  ["[".repeat(100_000), "layer0.json:1:65: error: The file is nested deeper than the limit of 64 levels."],
])("a file of the wrong shape is refused, case %#", (text, problem) => {
  expect(configOf(text).problems.map(formatProblem)).toEqual([expect.stringContaining(problem)]);
});

test.each(["", " \n", "// Nothing yet.", "{}", '{ /* a */ "rules": [], }', STARTER_RULE_FILE])(
  "%j is valid",
  (text) => {
    expect(configOf(text).problems).toEqual([]);
  },
);

test.each(PACK_NAMES)("the pack %s is valid, and its ids carry its name", (name) => {
  const config = configOf({ use: [name] });
  expect(config.problems).toEqual([]);
  expect(new Set([...config.rules, ...config.nudges].map(({ id }) => id.split("/")[0]))).toEqual(
    new Set([name]),
  );
});

test("damage at any place gives problems, and never a crash", () => {
  const damage = fc.tuple(
    fc.nat(STARTER_RULE_FILE.length),
    fc.nat(8),
    fc.constantFrom("", "{", "}", "[", "]", '"', ",", ":", "null", "/*"),
  );
  const property = fc.property(fc.array(damage, { maxLength: 4 }), (cuts) => {
    const text = cuts.reduce(
      (all, [at, length, insert]) => all.slice(0, at) + insert + all.slice(at + length),
      STARTER_RULE_FILE,
    );
    for (const { line, message } of configOf(text).problems)
      expect([line > 0, message.endsWith(".") || message.endsWith("?")]).toEqual([true, true]);
  });
  fc.assert(property, { seed: 3, numRuns: 2000 });
});

describe("layers", () => {
  test("rules with one id merge key by key, packs add up, and settings take the last value", () => {
    const config = configOf(
      { ...rules(HOUSE), use: ["secrets"], redrafts: 5, whenExhausted: "block" },
      { ...rules({ id: "house", action: "warn" }), use: ["plain-speech"], redrafts: 1 },
      rules({ id: "house", reason: "Short words." }, { id: "plain-speech/flattery", enabled: false }),
    );
    expect(config).toMatchObject({ problems: [], redrafts: 1, whenExhausted: "block" });
    expect(config.rules.find(({ id }) => id === "house")).toMatchObject({
      action: "warn",
      reason: "Short words.",
    });
    expect(ids(config)).toEqual(expect.arrayContaining(["secrets/mask", "plain-speech/filler"]));
    expect(ids(config)).not.toContain("plain-speech/flattery");
  });

  test("a mistake in a later layer is blamed on that layer, and leaves the earlier rule in force", () => {
    const config = configOf(rules(HOUSE), rules({ id: "house", action: "blok" }));
    expect(config.problems).toMatchObject([{ file: "layer1.json" }]);
    expect(ids(config)).toEqual(["house"]);
  });
});
