import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/paths";
import { execute, Scratch } from "../support/scratch";

test("the demo of npm start shows the main job, and touches no config", async () => {
  const box = new Scratch();
  const { code, stdout } = await execute(process.execPath, ["--import", "tsx", join("scripts", "demo.ts")], {
    cwd: ROOT,
    env: box.env,
  });
  expect(code).toBe(0);
  expect(stdout).toContain("Your CLAUDE.md has 6 instructions. Copydesk can enforce 5.");
  expect(stdout).toMatch(/You read\s+We use one cache: it is in `utilize\(\)`\.\n[^]*app:\[REDACTED\]@/);
  expect(stdout).toMatch(/All tests pass\." It is told[^]*no tests were run[^]*4\. /);
  expect(stdout).toMatch(/The command is stopped, and it is told\s+Use pnpm, not npm\./);
  expect(stdout).toContain("--install-extension copydesk-");
  expect(readdirSync(box.home, { recursive: true })).toEqual([".claude"]);
});
