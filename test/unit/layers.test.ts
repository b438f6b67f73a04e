import { join } from "node:path";
import { Linter } from "eslint";
import tseslint from "typescript-eslint";
import { expect, test } from "vitest";
import { layers } from "../../scripts/eslint-layers.mjs";
import { ROOT } from "../../scripts/paths";

test.each([
  ["core", 'import "node:fs";', false],
  ["core", 'import "path";', false],
  ["core", 'import "vscode";', false],
  ["core", 'export * from "../host/desk";', false],
  ["core", 'import "zod";', true],
  ["protocol", 'import type { A } from "../core/a";', true],
  ["protocol", 'import { a } from "../core/a";', false],
  ["bridge", 'await import("../host/desk");', true],
  ["bridge", 'import "../host/desk";', false],
  ["mod", 'import "../core/a";', false],
  ["webview", 'import "../protocol/a";', true],
])("in %s, %s is allowed: %s", (folder, code, isAllowed) => {
  const config = {
    files: ["**/*.ts"],
    languageOptions: { parser: tseslint.parser },
    plugins: { copydesk: { rules: { layers } } },
    rules: { "copydesk/layers": "error" },
  };
  const messages = new Linter({ cwd: ROOT }).verify(code, config, join(ROOT, "src", folder, "a.ts"));
  expect(messages.map(({ messageId }) => messageId)).toEqual(isAllowed ? [] : ["forbidden"]);
});
