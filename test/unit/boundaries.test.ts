import { join } from "node:path";
import { Linter } from "eslint";
import tseslint from "typescript-eslint";
import { expect, test } from "vitest";
import { agentNames, importBoundaries } from "../../scripts/eslint-boundaries.mjs";
import { ROOT } from "../../scripts/paths";

test.each([
  ["engine", 'import "node:fs";', false],
  ["engine", 'import "path";', false],
  ["engine", 'import "vscode";', false],
  ["engine", 'export * from "../runtime/files";', false],
  ["engine", 'import type { A } from "../config/a";', false],
  ["engine", 'import "zod";', true],
  ["engine", 'if (name === "Bash") run();', false],
  ["runtime", "const id = payload.session_id;", false],
  ["runtime", 'import type { Adapter } from "../agents/adapter";', true],
  ["runtime", 'await import("../agents/claude");', false],
  ["runtime/protocol", 'import "../files";', false],
  ["agents/hermes", 'import "../claude/tools";', false],
  ["agents/claude", 'if (name === "Bash") run();', true],
  ["agents/claude/mod", 'import "node:fs";', false],
  ["config/import", 'const tool = "Bash";', true],
  ["editor/page", 'import "../messages";', true],
  ["editor/page", 'import "../service/view";', false],
])("in %s, %s is allowed: %s", (folder, code, isAllowed) => {
  const config = {
    files: ["**/*.ts"],
    languageOptions: { parser: tseslint.parser },
    plugins: { copydesk: { rules: { agentNames, importBoundaries } } },
    rules: { "copydesk/agentNames": "error", "copydesk/importBoundaries": "error" },
  };
  const messages = new Linter({ cwd: ROOT }).verify(code, config, join(ROOT, "src", folder, "a.ts"));
  expect(messages.map(({ messageId }) => messageId)).toEqual(isAllowed ? [] : ["forbidden"]);
});
