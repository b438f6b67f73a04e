import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

export function findHermesHome(): string {
  const { HERMES_HOME, LOCALAPPDATA } = process.env;
  if (HERMES_HOME) return HERMES_HOME;
  return process.platform === "win32" && LOCALAPPDATA
    ? join(LOCALAPPDATA, "hermes")
    : join(homedir(), ".hermes");
}

export const pluginFolder = (home: string): string => join(home, "plugins", "copydesk");

export function hasHermesPlugin(home: string): boolean {
  return existsSync(join(pluginFolder(home), "install.json"));
}
