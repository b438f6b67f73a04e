import { defineConfig } from "vitest/config";

const project = (name: string, options = {}) => ({
  test: { name, include: [`test/${name}/**/*.test.ts`], testTimeout: 60_000, ...options },
});
// A real terminal or editor can drop a key on a busy machine. The report shows each retry.
const endToEnd = {
  globalSetup: "test/support/provide-tools.ts",
  testTimeout: 180_000,
  hookTimeout: 60_000,
  retry: 1,
};

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      project("unit"),
      project("cli"),
      project("hermes", { testTimeout: 600_000 }),
      project("claude-code", endToEnd),
      project("vscode", endToEnd),
      project("release", { ...endToEnd, testTimeout: 600_000 }),
    ],
  },
});
