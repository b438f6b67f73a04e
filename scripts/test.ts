import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./paths";

// Runs every check even after one has failed, and ends with one count of them all.

const REPORT = join(ROOT, "test-results", "report.json");

const MAIN_SUITE = { steps: ["lint", "types", "package"], tests: '--project "!windows"' };
const SUITES: Record<string, typeof MAIN_SUITE> = {
  windows: { steps: ["build"], tests: "--project windows" },
  agents: { steps: ["build"], tests: "--config test/agents/vitest.config.mts" },
};

function passes(command: string): boolean {
  console.log(`\n$ ${command}`);
  return spawnSync(command, { cwd: ROOT, shell: true, stdio: "inherit" }).status === 0;
}

rmSync(REPORT, { force: true });
const { steps, tests } = SUITES[process.argv[2] ?? ""] ?? MAIN_SUITE;
const failedSteps = steps.filter((script) => !passes(`npm run --silent ${script}`));
const testsPass = passes(
  `npx vitest run ${tests} --reporter=default --reporter=json --outputFile=test-results/report.json`,
);

const report = existsSync(REPORT) ? (JSON.parse(readFileSync(REPORT, "utf8")) as Record<string, number>) : {};
const { numPassedTests: passed = 0, numTotalTests: total = 0 } = report;
// A skipped test counts as failed, and so does a run that could not start.
const failed = failedSteps.length + Math.max(total - passed, testsPass ? 0 : 1);
if (failedSteps.length > 0) console.log(`\nFailed: ${failedSteps.join(", ")}`);
console.log(`\n${passed} passed, ${failed} failed`);
process.exitCode = failed === 0 ? 0 : 1;
