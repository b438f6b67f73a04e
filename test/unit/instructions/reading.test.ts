import { expect, test } from "vitest";
import { instructionsIn } from "../../../src/config/import/instructions";
import { isInstructionFile } from "../../../src/config/import/instructions/file-names";
import { importsIn } from "../../../src/config/import/instructions/imports";

const FILE = `---
description: Never use npm
---
# Shop

This is a web shop. **NEVER** use
yarn. Keep functions small.

> Think hard.

Never:

1. push to main
2. use \`sudo\` or be late

\`\`\`md
Never use pnpm.
\`\`\`

## When releasing

- Never run \`npm publish\`.
`;
const accountOf = (text: string) =>
  instructionsIn(text, "CLAUDE.md").map(({ line, endLine, status, text: sentence, note }) => [
    line,
    endLine,
    status,
    sentence,
    note,
  ]);

test("every sentence is accounted for, with its lines", () => {
  expect(accountOf(FILE)).toEqual([
    [6, 6, "description", "This is a web shop.", undefined],
    [6, 7, "enforceable", "NEVER use yarn.", undefined],
    [7, 7, "judge", "Keep functions small.", undefined],
    [9, 9, "unenforceable", "Think hard.", expect.stringContaining("Nothing in a reply")],
    [11, 11, "description", "Never:", undefined],
    [13, 13, "enforceable", "Never: push to main", undefined],
    [14, 14, "enforceable", "Never: use `sudo` or be late", 'This part is not enforced: "be late".'],
    [22, 22, "judge", "Never run `npm publish`.", 'No rule can test "When releasing".'],
  ]);
});

test("spaces after a table's rows change nothing", () => {
  const table = "| Never | Use |\n|---|---|\n| `grep` | `rg` |\n";
  expect(accountOf(table.replaceAll("\n", "  \n"))).toEqual(accountOf(table));
});

test("line ends, curly quotes and no-break spaces change nothing", () => {
  expect(accountOf(FILE.replaceAll("\n", "\r\n"))).toEqual(accountOf(FILE));
  expect(accountOf("Don’t\u00a0say “delve”.")).toEqual(accountOf(`Don't say "delve".`));
});

test("an entry has its source, the sentence and examples, and a judge is off", () => {
  const [, gate, judge] = instructionsIn(FILE, "CLAUDE.md");
  expect(gate?.proposal.nudges).toMatchObject([
    {
      source: "CLAUDE.md:6",
      sourceHash: gate?.hash,
      message: "NEVER use yarn.",
      examples: [{ decision: "deny" }, { decision: "allow" }],
    },
  ]);
  expect(judge?.proposal.rules).toMatchObject([
    { check: "judge", enabled: false, reason: "Keep functions small." },
  ]);
});

test("a hash outlasts a move and new markup, but not a new lead-in or exception", () => {
  const hashOf = (text: string) => instructionsIn(text).find((each) => each.text.includes("yarn"))?.hash;
  expect(hashOf("# Tools\n\nHello.\n\n- **Never** use yarn.")).toBe(hashOf("Never use yarn."));
  expect(hashOf("Never use yarn. Exception: the app.")).not.toBe(hashOf("Never use yarn."));
  expect(hashOf("Always:\n- use yarn")).not.toBe(hashOf("Never:\n- use yarn"));
});

test("imports are read outside code, and only of prose", () => {
  const text =
    "See @docs/git.md, @~/my\\ notes.md and @package.json.\n\n`@a.md` pat@b.md\n\n```\n@c.md\n```\n\n@docs/__d__.md";
  expect(importsIn(text)).toEqual(["docs/git.md", "~/my notes.md", "docs/__d__.md"]);
});

test("instruction files are known by their names", () => {
  const paths = [
    "C:\\a\\CLAUDE.md",
    "a/AGENTS.md",
    ".claude/rules/a/b.md",
    ".cursor/rules/a.mdc",
    ".github/copilot-instructions.md",
    "README.md",
    "NOT-CLAUDE.md",
  ];
  expect(paths.filter((path) => !isInstructionFile(path))).toEqual(["README.md", "NOT-CLAUDE.md"]);
});
