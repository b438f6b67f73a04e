import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** Claude Code's configuration folder. */
export function findConfigDir(): string {
  const chosen = process.env.CLAUDE_CONFIG_DIR;
  return chosen ? resolve(chosen) : join(homedir(), ".claude");
}
