import { join } from "node:path";

export const AGENTS_FOLDER = join(__dirname, "agents");

const installed = (path: string) => join(AGENTS_FOLDER, "node_modules", path);
const PLATFORM = `${process.platform}-${process.arch}`;

export const COPILOT_CACHE = installed(".cache");

/** What starts each pinned agent. None needs its install script. */
export const PROGRAMS = {
  codex: [process.execPath, installed(".bin/codex")],
  copilot: [installed(`@github/copilot-${PLATFORM}/copilot`)],
  gemini: [process.execPath, installed(".bin/gemini")],
  opencode: [installed(`opencode-${PLATFORM.replace("x64", "x64-baseline")}/bin/opencode`)],
};
