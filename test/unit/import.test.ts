import { expect, test } from "vitest";
import { convertFile } from "../../src/config/import";
import { reviewExample } from "../../src/engine/review/examples";
import { coversPath } from "../../src/engine/review/file-change";
import { toReport } from "../../src/engine/review/report";
import { review } from "../../src/engine/review/review";
import { OFFLINE_CONTEXT } from "../../src/runtime/offline-context";
import { configOf } from "../support/cases";

const vale = (yaml: string) => convertFile("/styles/House/Terms.yml", yaml, { fix: true });
const hookify = (frontMatter: string) =>
  convertFile("hookify.mine.local.md", `---\n${frontMatter}\n---\n\nCareful.\n`);
const entriesOf = (frontMatter: string) => ({ ...hookify(frontMatter), cautions: undefined });
const EXISTS = "extends: existence\nmessage: \"Remove '%s'.\"\nlevel: error\n";
const SWAPS = "extends: substitution\nmessage: Use %s\n";

test.each([
  [
    `${SWAPS}ignorecase: true\nswap:\n  utili[sz]es?: use\n  (?:give|gave) rise to: cause`,
    "Utilise it. It gave rise to `utilize`.",
    "Use it. It cause `utilize`.",
  ],
  [
    `${SWAPS}swap:\n  Javascript: JavaScript\n  IT: tech`,
    "It is Javascript for IT.",
    "It is JavaScript for tech.",
  ],
  [
    `${SWAPS}swap:\n  - 'within the (\\w+) directory': in $1`,
    "Look within the docs directory.",
    "Look in docs.",
  ],
  [
    `${SWAPS}ignorecase: yes\nswap:\n  no: yes\n  1.10: one\nexceptions: [no way]`,
    "No, no way.",
    "Yes, no way.",
  ],
  [`${SWAPS}swap:\n  simply: ''`, "You simply run it.", "You run it."],
  [
    `${SWAPS}level: error\nswap:\n  abort: stop|cancel`,
    "We abort.",
    'Rule "House.Terms": Avoid "abort". Write "stop" or "cancel".',
  ],
  [
    `${EXISTS}tokens: [TODO, 'very \\w+']`,
    "A todo, very good.",
    'Rule "House.Terms-2": Avoid "very good". Remove this.',
  ],
  [`${EXISTS}nonword: true\ntokens: ['!']`, "Done!", 'Rule "House.Terms": Avoid "!". Remove this.'],
  [
    `${EXISTS}raw: ['(?i)\\b(?:is|was)\\b\\s*']\ntokens: [taken]`,
    "It WAS taken.",
    'Rule "House.Terms": Avoid "WAS taken". Remove this.',
  ],
  [`${EXISTS}raw: ['^[[:upper:]]{4}']`, "ok\nLOUD", 'Rule "House.Terms": Avoid "LOUD". Remove this.'],
  [
    `${EXISTS}ignorecase: true\naction: { name: remove }\ntokens: [obviously]`,
    "It obviously works.",
    "It works.",
  ],
  ["extends: existence\r\ntokens:\r\n  - very\r\n", "It is very good.", "It is very good."],
])("Vale, with fixes: %j", async (yaml, input, result) => {
  const { rules, leftOut } = vale(yaml);
  const report = toReport(await review(input, configOf({ rules }).rules, OFFLINE_CONTEXT));
  expect([report.reason ?? report.text, leftOut, report.findings.length > 0]).toEqual([result, [], true]);
});

const reportOf = async (yaml: string, text: string) =>
  toReport(
    await review(
      text,
      configOf({ rules: convertFile("House/Terms.yml", yaml).rules }).rules,
      OFFLINE_CONTEXT,
    ),
  );

test.each([
  ["", "allow", "warn"],
  ["level: warning\n", "allow", "warn"],
  ["level: error\n", "deny", "redraft"],
])("Vale: by default a suggestion changes no text: %j", async (level, decision, action) => {
  expect(
    await reportOf(`${SWAPS}${level}swap:\n  agent: personal digital assistant`, "The agent stopped."),
  ).toMatchObject({
    decision,
    findings: [{ action, message: 'Write "personal digital assistant" for "agent".' }],
  });
});

test.each([
  ["tokens: ['very \\w+']", "It is **very** good.", ["very** good"]],
  ["nonword: true\ntokens: ['[!*#]|-{3}']", "# Title\n\n* ![a](b.png) `!`\n\n---\n", []],
  ["raw: ['^But']", "- But no.\n\n| a |\n|-|\n| But so |", ["But", "But"]],
  ["tokens: [very]", 'She said "very".\n\n> very', ["very", "very"]],
  ["scope: heading\ntokens: [very]", "# A very long title\n\nA very long text.", ["very"]],
])("Vale: %j reads text, and not Markdown", async (keys, text, found) => {
  const { findings } = await reportOf(EXISTS + keys, text);
  expect(findings.map(({ start, end }) => text.slice(start, end))).toEqual(found);
});

test("what YAML drops as a comment from a pattern is named", () => {
  expect(hookify("event: file\npattern: color #[0-9a-f]{6}").cautions).toEqual([
    expect.stringContaining('YAML reads "#[0-9a-f]{6}" as a comment'),
  ]);
  expect(vale(`${EXISTS}tokens:\n  - very # too weak`).cautions).toEqual([]);
});

test.each([
  ["src/ui/Button.tsx", "<button>Go</button>\n", "deny"],
  ["src/ui/Button.tsx", "// focus:ring\n\n<button>Go</button>\n", "allow"],
  ["src/ui/button.stories.tsx", "<button>Go</button>\n", "allow"],
  ["lib/Button.tsx", "<button>Go</button>\n", "allow"],
])("hookify: several conditions on a path and its text: %s, %j", async (file, input, decision) => {
  const conditions = [
    { field: "file_path", pattern: "src/ui/[A-Z].*\\.tsx$" },
    { field: "file_path", operator: "not_regex_match", pattern: "\\.stories\\." },
    { field: "content", pattern: "<button" },
    { field: "content", operator: "not_regex_match", pattern: "focus:(ring|outline)" },
  ];
  const [rule] = configOf(
    entriesOf(`event: file\naction: block\nconditions: ${JSON.stringify(conditions)}`),
  ).rules;
  expect((await reviewExample({ input, file }, rule, OFFLINE_CONTEXT)).decision).toBe(decision);
});

test("hookify: a transcript without a command means that it was not run", () => {
  const conditions =
    "conditions:\n  - { field: transcript, operator: not_contains, pattern: npm test|pytest }";
  expect(hookify(`event: stop\naction: block\n${conditions}`).nudges).toMatchObject([
    { pattern: "directive", event: "Stop", when: { not: { ran: ["npm test", "pytest"] } } },
  ]);
});

test("Vale: a token that cannot be converted is named, and the others are kept", () => {
  expect(vale(`${EXISTS}tokens: ['a++', fine]`)).toMatchObject({
    rules: [{ words: ["fine"] }],
    leftOut: [expect.stringContaining('"a++"')],
  });
});

test.each([
  [vale("extends: occurrence\nmax: 3"), 'It extends "occurrence"'],
  [vale(`${EXISTS}scope: alt\ntokens: [a]`), 'Its scope is "alt"'],
  [vale("extends: existence\ntokens: [a"), "is not valid YAML"],
  [vale("name: CI"), '"extends" is missing'],
  [
    hookify("event: stop\nconditions:\n  - { field: transcript, operator: not_contains, pattern: test }"),
    'It looks at "transcript"',
  ],
  [hookify("event: bash"), 'no "pattern"'],
  [hookify("conditions:\n  - { field: command, operator: like, pattern: x }"), 'operator "like"'],
  [convertFile("README.md", "# Hello"), "no front matter"],
])("what has no equivalent is left out with its cause: %#", (conversion, cause) => {
  expect(conversion).toEqual({ leftOut: [expect.stringContaining(cause)] });
});

test.each([
  ["pattern: rm\\s+-rf", "rm  -rf x", "rm x"],
  ['pattern: "rm\\s+-rf"', "rm -rf x", "rm x"],
  ['pattern: "rm\\\\s+-rf"', "rm -rf x", "rm x"],
  ["pattern: [0-7]77 .*: x", "chmod 777 a: x", "chmod 644"],
  [
    "conditions:\n  - field: command\n    operator: starts_with\n    pattern: git (\n  - field: command\n    operator: not_contains\n    pattern: --dry",
    "git (x",
    "git (x --dry",
  ],
])("hookify: %j matches the one command and not the other", (keys, hit, miss) => {
  const [nudge] = configOf(entriesOf(`name: n\nevent: bash\naction: block\n${keys}`)).nudges;
  expect(nudge).toMatchObject({ id: "n", pattern: "gate", message: "Careful.", when: { tool: ["Bash"] } });
  expect([hit, miss].map((line) => new RegExp(nudge.when.matches).test(line))).toEqual([true, false]);
});

test.each([
  ["regex_match", "\\.tsx?$", ["a.ts", "src/b.tsx"], ["a.ts.md", "ts"]],
  ["regex_match", "\\.env$|secrets", [".env", "a/secrets/b.md", "my-secrets.txt"], ["a.env.md"]],
  ["regex_match", "src/.*\\.py$", ["src/a.py", "lib/src/deep/a.py"], ["a.py"]],
  ["contains", "/api/", ["api/a.ts", "src/api/v1/a.ts"], ["rapid.ts"]],
  ["not_contains", "test", ["a.ts"], ["a.test.ts", "tests/a.ts"]],
])("hookify: a path that must %s %j", (operator, pattern, covered, others) => {
  const conditions = [
    { field: "file_path", operator, pattern },
    { field: "new_text", pattern: "console\\.log" },
  ];
  const [rule] = configOf(entriesOf(`event: file\nconditions: ${JSON.stringify(conditions)}`)).rules;
  expect([...covered, ...others].filter((path) => coversPath(rule, path))).toEqual(covered);
});

test("hookify: warnings reach the user, and what is off stays off", () => {
  expect(hookify("enabled: false\nevent: prompt\npattern: deploy").nudges).toMatchObject([
    {
      id: "mine",
      pattern: "relay",
      event: "UserPromptSubmit",
      enabled: false,
      when: { matches: "deploy", ignoreCase: true },
    },
  ]);
  expect(hookify("event: stop\npattern: .*").nudges).toMatchObject([{ pattern: "relay", event: "Stop" }]);
});
