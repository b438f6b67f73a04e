import { defineConfig } from "vitest/config";

// Apart from the other tests, so that only `npm run test:agents` installs the agents.
export default defineConfig({
  test: {
    include: ["test/agents/*.test.ts"],
    globalSetup: "test/support/provide-agents.ts",
    maxWorkers: 2,
    testTimeout: 180_000,
    hookTimeout: 60_000,
  },
});
