// Installs the pinned agents. The tests never run one that is on this machine's PATH.
import { execFileSync, execSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { AGENTS_FOLDER, COPILOT_CACHE, PROGRAMS } from "./agent-programs";
import provideTools from "./provide-tools";

export default async function provideAgents(project: TestProject) {
  execSync("node ../../../scripts/install.mjs", { cwd: AGENTS_FOLDER, stdio: "inherit" });
  // Copilot CLI unpacks itself when it first runs, which would cost every test seconds.
  mkdirSync(COPILOT_CACHE, { recursive: true });
  const env = {
    HOME: join(COPILOT_CACHE, "home"),
    XDG_CACHE_HOME: COPILOT_CACHE,
    COPILOT_OFFLINE: "true",
    COPILOT_AUTO_UPDATE: "false",
  };
  const [file = "", ...args] = PROGRAMS.copilot;
  execFileSync(file, [...args, "help"], { env, stdio: "ignore" });
  await provideTools(project);
}
