import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
import tseslint from "typescript-eslint";
import { agentNames, importBoundaries } from "./scripts/eslint-boundaries.mjs";

export default defineConfig(
  globalIgnores(["dist", ".vscode-test", "test-results"]),
  js.configs.recommended,
  tseslint.configs.strict,
  {
    files: ["{src,scripts,bench}/**/*.{ts,tsx}"],
    ignores: ["bench/real/**"], // Written as tests, on the tests' own rigs.
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-confusing-void-expression": "off",
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/switch-exhaustiveness-check": [
        "error",
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: ["src/**/*.{ts,tsx}"],
    plugins: {
      copydesk: { rules: { "import-boundaries": importBoundaries, "agent-names": agentNames } },
      "import-x": importX,
    },
    settings: {
      "import-x/extensions": [".ts", ".tsx"],
      "import-x/resolver-next": [createNodeResolver({ extensions: [".ts", ".tsx", ".js", ".json"] })],
    },
    rules: {
      "copydesk/import-boundaries": "error",
      "copydesk/agent-names": "error",
      "import-x/no-cycle": ["error", { ignoreExternal: true }],
    },
  },
  {
    files: ["src/{engine,config,assist,runtime/protocol,agents/claude/mod,editor/page}/**/*.{ts,tsx}"],
    rules: { "no-restricted-globals": ["error", "process", "Buffer", "require", "__dirname"] },
  },
);
