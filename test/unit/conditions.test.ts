import { expect, test } from "vitest";
import { CLAUDE_TOOL_NAMES } from "../../src/agents/claude/capabilities";
import { tryGateExample } from "../../src/engine/nudges/examples";
import { briefing } from "../../src/engine/review/brief";
import { reviewExample } from "../../src/engine/review/examples";
import { configOf, CONTEXT } from "../support/cases";

const gate = (when: object, more = {}) => ({ id: "g", pattern: "gate", when, message: "No.", ...more });

async function tried(when: object, example: object) {
  const { nudges, problems } = configOf({ nudges: [gate(when)] });
  expect(problems).toEqual([]);
  return tryGateExample(nudges[0], example, { ...CONTEXT, tools: CLAUDE_TOOL_NAMES });
}
const holds = async (when: object, example: object) => (await tried(when, example)).decision === "deny";

test.each([
  ["echo x > src/gen/a.ts", true],
  ["echo x >> src/gen/a.ts", true],
  ["cd src && sed -i.bak -e s/a/b/ gen/a.ts", true],
  ["perl -pi -e s/a/b/ src/gen/a.ts", true],
  ["date | sudo tee -a ./src/gen/a.ts", true],
  ["cp a.ts src/gen/", true],
  ["mv src/gen/a.ts /tmp", true],
  ["rm -rf src", true],
  ["git rm src/gen/*.ts", true],
  ["touch /project/src/gen/b.ts", true],
  [`python3 -c "open('src/gen/a.ts', 'w').write('')"`, true],
  ["pwsh -c 'Set-Content -Path src\\gen\\a.ts -Value x'", true],
  ["cat src/gen/a.ts > copy.ts", false],
  ["cp src/gen/a.ts lib/", false],
  ["sed s/a/b/ src/gen/a.ts", false],
  ["echo 'rm src/gen/a.ts'", false],
  ["git rm --cached src/gen/a.ts", false],
  ["touch lib/src/gen/a.ts /tmp/src/gen/a.ts", false],
])("%j writes in src/gen: %s", async (input, expected) => {
  expect(await holds({ writes: "src/gen/**" }, { input })).toBe(expected);
});

const TESTED = [{ changed: "src/a.ts" }, { ran: "npm test" }];

test.each([
  ["git commit", TESTED, undefined],
  ["git commit", [{ ran: "npm run test -- --ci" }, { changed: "README.md" }], undefined],
  ["git commit", [{ ran: "npm test | tail", output: "4 passed" }], undefined],
  ["npm test && git add . && git commit", [], undefined],
  ["set -e; timeout 9 npm test; git commit", [], undefined],
  ["pwsh -c 'npm test && git commit'", [], undefined],
  ["git commit", [], "it has not run"],
  ["npm test; git commit", [], "it has not run"],
  ["npm test || git commit", [], "it has not run"],
  ["npm test | tail && git commit", [], "it has not run"],
  ["git commit && npm test", [], "it has not run"],
  ["git commit", [{ ran: "npm test" }, { ran: "npm test", failed: true }], "its last run failed"],
  ["git commit", [{ ran: "npm test || true" }], "the exit code of its last run was hidden"],
  ["git commit", TESTED.toReversed(), '"src/a.ts" changed after its last run'],
  ["npm test && sed -i s/a/b/ src/a.ts && git commit", TESTED, "this line changes the source"],
])("npm test has passed for %j after %j", async (input, session, instead) => {
  const { why } = await tried({ runs: "git commit", passed: "npm test" }, { input, session });
  expect(why).toBe(instead && `"passed": "npm test" does not hold: ${instead}`);
});

test.each([
  [{ writes: "db/*", exists: true }, { write: "db/1.sql", files: { "db/1.sql": "" } }, { write: "db/2.sql" }],
  [{ writes: "*.md", exists: false }, { write: "docs/a.md" }, { write: "a.md", files: { "a.md": "" } }],
  [{ writes: ["src/**", "!*.test.ts"] }, { write: "src/a.ts" }, { write: "src/a.test.ts" }],
  [{ writes: "~/.ssh/**" }, { write: "/home/user/.ssh/config" }, { write: ".ssh/config" }],
  [
    { matches: "^src/generated/" },
    { write: "/project/src/generated/a.ts" },
    { write: "/project/lib/src/generated/a.ts" },
  ],
  [{ matches: "^(?!/project/)" }, { write: "/etc/hosts" }, { write: "/project/a.ts" }],
  [{ matches: "\\p{Emoji_Presentation}" }, { input: "echo 🚀" }, { input: "echo p" }],
  [
    { ran: ["tsc --noEmit", "./check.sh"] },
    { input: "x", session: [{ ran: "bash check.sh", failed: true }] },
    { input: "x", session: [{ ran: "npx tsc" }] },
  ],
  [
    { read: "docs/*.md" },
    { input: "x", session: [{ ran: "head -n 5 docs/a.md" }] },
    { input: "x", session: [{ read: "docs/a.md", failed: true }] },
  ],
  [
    { changed: "src/**", not: { changed: "CHANGELOG.md" } },
    { input: "x", session: TESTED },
    { input: "x", session: [...TESTED, { ran: "echo x >> CHANGELOG.md" }] },
  ],
  [
    { not: { asked: "push" } },
    { input: "x", session: [{ asked: "Push it" }, { asked: "Thanks" }] },
    { input: "x", session: [{ asked: "PUSH it" }] },
  ],
  [{ branch: ["main", "release/*"] }, { input: "x", branch: "release/2" }, { input: "x", branch: "fix" }],
  [
    { runs: "git commit", branch: "main" },
    { input: "git commit", branch: "main" },
    { input: "git switch -c fix && git commit", branch: "main" },
  ],
  [
    { branch: "fix" },
    {
      input: "x",
      files: {
        ".git": "gitdir: /repo/.git/worktrees/a",
        "/repo/.git/worktrees/a/HEAD": "ref: refs/heads/fix\n",
      },
    },
    { input: "x", files: { ".git/HEAD": "1a2b3c" } },
  ],
  [{ agent: "subagent" }, { input: "x", agent: "subagent" }, { input: "x" }],
  [{ not: { runs: "ls", branch: "main" } }, { input: "ls", branch: "fix" }, { input: "ls", branch: "main" }],
])("%j holds for the one and not for the other", async (when, one, other) => {
  expect([await holds(when, one), await holds(when, other)]).toEqual([true, false]);
});

test("rules take conditions too", async () => {
  const when = { shorterThan: 5, not: { asked: "table" } };
  const [rule] = configOf({ rules: [{ id: "r", check: "words", words: ["very"], when }] }).rules;
  const examples = [
    { input: "It is very good." },
    { input: "It is very good, as you say." },
    { input: "very", session: [{ asked: "A table, please" }] },
  ];
  const verdicts = await Promise.all(examples.map((example) => reviewExample(example, rule, CONTEXT)));
  expect(verdicts.map(({ decision }) => decision)).toEqual(["deny", "allow", "allow"]);
});

test.each([
  [{ nudges: [gate({ not: { pased: "npm test" } })] }, 'Unknown key "pased". Did you mean "passed"?'],
  [{ nudges: [gate({ exists: true })] }, '"exists" narrows "writes"'],
  [{ nudges: [gate({ not: {} })] }, 'An empty "not"'],
  [{ nudges: [gate({ not: { asked: "(" } })] }, "The pattern is not valid"],
  [{ nudges: [gate({ shorterThan: 9 })] }, '"shorterThan" is about a reply'],
  [{ nudges: [gate({ writes: "a" }, { event: "UserPromptSubmit" })] }, '"writes" holds only for a tool call'],
  [{ nudges: [gate({}, { examples: [{ decision: "deny" }] })] }, 'An example needs "input"'],
  [{ rules: [{ id: "r", check: "emoji", when: { runs: "ls" } }] }, '"runs" holds only for a tool call'],
  [{ rules: [{ id: "r", check: "emoji", when: { succeeds: "true" } }] }, 'Unknown key "succeeds"'],
  [
    { rules: [{ id: "r", check: "emoji", scope: "comments", on: "response" }] },
    "Comments are in source files",
  ],
])("a condition that could never work is an error: %j", (file, message) => {
  const { problems, rules, nudges } = configOf(file);
  expect([problems.map((each) => each.message), [...rules, ...nudges]]).toEqual([
    [expect.stringContaining(message)],
    [],
  ]);
});

test("the briefing gives gates and conditions in plain words", () => {
  const config = configOf({
    rules: [
      { id: "r", check: "regex", pattern: "TODO|FIXME", scope: "comments", when: { branch: "main" } },
      { id: "s", check: "regex", pattern: "!+$", reason: "Do not exclaim." },
    ],
    nudges: [
      gate({ runs: "npm" }, { id: "a", message: "Use pnpm." }),
      gate({ runs: "git commit", not: { passed: "npm test" } }, { id: "b" }),
      gate(
        { writes: "db/**", exists: true, not: { asked: "\\bmigration\\b" } },
        { id: "c", decision: "ask" },
      ),
      gate({ does: "force-push" }, { id: "e" }),
      gate({ matches: "curl.*\\|" }, { id: "d", message: "Do not pipe downloads." }),
    ],
  });
  expect(briefing(config, {})?.split("\n")).toEqual([
    "The user's writing rules, which are checked on what you write:",
    '- In code comments, when the branch is `main`: Do not write "TODO" or "FIXME".',
    "- Do not exclaim.",
    "The user's rules for your work, which are checked on what you do:",
    "- A call is denied when you run `npm`. Use pnpm.",
    "- A call is denied when you run `git commit`, unless `npm test` has passed since your last change to the source. No.",
    '- The user is asked first when you change or delete `db/**`, unless the user\'s latest prompt says "migration". No.',
    "- A call is denied when you force-push. No.",
    "- Do not pipe downloads.",
  ]);
  expect(briefing({ rules: [], nudges: [{ ...config.nudges[0], isUntrusted: true }] }, {})).toBeUndefined();
});
