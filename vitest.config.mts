import { defineConfig } from "vitest/config";

const project = (name: string, options = {}) => ({
  test: { name, include: [`test/${name}/**/*.test.ts`], testTimeout: 60_000, ...options },
});

const endToEnd = {
  globalSetup: "test/support/provide-tools.ts",
  testTimeout: 180_000,
  hookTimeout: 60_000,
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
      project("windows", { testTimeout: 180_000, hookTimeout: 900_000 }),
      project("release", { ...endToEnd, testTimeout: 600_000 }),
    ],
  },
});
