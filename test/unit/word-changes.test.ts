import { expect, test } from "vitest";
import { configOf } from "../support/cases";

const layer = (keys: object) => ({ rules: [{ id: "house", ...keys }] });
const MAP = { check: "words", words: { utilize: "use", commence: "start" } };
const LIST = { check: "words", words: ["synergy", "delve"] };

test.each([
  [[MAP, { wordChanges: { commence: "begin", utilize: null, aid: "" } }], { commence: "begin", aid: "" }],
  [
    [MAP, { wordChanges: { utilize: null } }, { wordChanges: { aid: "help" } }],
    { commence: "start", aid: "help" },
  ],
  [[MAP, { wordChanges: { aid: "help" } }, { words: ["delve"] }], ["delve"]],
  [
    [LIST, { wordChanges: { delve: null, tapestry: true, absent: null } }],
    ["synergy", "tapestry"],
  ],
])("wordChanges changes single terms: %j", (entries, words) => {
  const { rules, problems } = configOf(...entries.map(layer));
  expect([problems, rules[0]?.keys.words]).toEqual([[], words]);
});

test.each([
  [MAP, { aid: true }, 'Write one for "aid"'],
  [LIST, { aid: "help" }, 'Write true to add "aid"'],
  [LIST, { aid: 3 }, '"aid" must be text'],
])(
  "a change that does not fit the words is an error, and the earlier words apply",
  (rule, wordChanges, advice) => {
    const { rules, problems } = configOf(layer(rule), layer({ wordChanges }));
    expect(problems).toMatchObject([
      { file: "layer1.json", message: expect.stringContaining(advice) as string },
    ]);
    expect(rules[0]?.keys.words).toEqual(rule.words);
  },
);

test("rules and nudges carry their source and their lock", () => {
  const keys = { source: "CLAUDE.md:3", sourceHash: "0a1b", locked: true };
  const { rules, nudges, problems } = configOf({
    ...layer({ ...MAP, ...keys }),
    nudges: [{ id: "push", pattern: "gate", when: { runs: "git push" }, message: "No.", ...keys }],
  });
  expect([problems, rules, nudges]).toMatchObject([[], [keys], [keys]]);
});
