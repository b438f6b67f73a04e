import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import tseslint from "typescript-eslint";
import { layers } from "./scripts/eslint-layers.mjs";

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
    plugins: { copydesk: { rules: { layers } } },
    rules: { "copydesk/layers": "error" },
  },
  {
    files: ["src/{core,protocol,mod,webview}/**/*.{ts,tsx}"],
    rules: { "no-restricted-globals": ["error", "process", "Buffer", "require", "__dirname"] },
  },
);
