import { defineConfig } from "vitest/config";

// These benches borrow the tests' rigs for the real client and the real editor. They assert no time.
const project = (name: string) => ({
  root: `${import.meta.dirname}/../..`,
  test: {
    name,
    include: [`bench/real/${name}.ts`],
    globalSetup: "test/support/provide-tools.ts",
    testTimeout: 900_000,
  },
});

export default defineConfig({
  test: {
    reporters: ["dot"],
    disableConsoleIntercept: true,
    projects: [project("client"), project("first-text"), project("editor")],
  },
});
