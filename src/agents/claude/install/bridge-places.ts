import { createHash } from "node:crypto";
import { join } from "node:path";
import type { JsonObject } from "../../../engine/json";
import { shellWord } from "../../../runtime/install/launcher";
import { launcherCommand, launcherPath, ownFolder } from "../../../runtime/protocol/places";
import type { HookPlace } from "../../settings/hook-groups";
import { SETTINGS_HOOKS } from "../bridge/route";

export const settingsPath = (configDir: string): string => join(configDir, "settings.json");

const IS_WINDOWS = process.platform === "win32";

/** Finds each teammate's own copy, so that a file that they share holds nobody's path. */
const PORTABLE_LAUNCHER = `"${launcherPath("${CLAUDE_CONFIG_DIR:-$HOME/.claude}")}"`;

/** A shell line, which every version of the client can run. It does nothing where Copydesk is gone, or never was. */
function shellHook(launcher: string, ...args: string[]): JsonObject {
  return { type: "command", command: `[ ! -x ${launcher} ] || exec ${launcher} ${args.join(" ")}` };
}

/** Windows may have no `sh`. */
function execHook(configDir: string, ...words: string[]): JsonObject {
  const [command, ...args] = launcherCommand(configDir, ...words);
  return { type: "command", command, args };
}

export function userBridge(configDir: string): HookPlace {
  return {
    path: settingsPath(configDir),
    backupPath: join(ownFolder(configDir), "settings.backup.json"),
    events: Object.keys(SETTINGS_HOOKS),
    hook: IS_WINDOWS ? execHook(configDir, "hook") : shellHook(shellWord(launcherPath(configDir)), "hook"),
  };
}

/** On Windows the hook has to name a private path, so it goes into the file that is not shared. */
export function projectBridge(configDir: string, root: string): HookPlace {
  const name = createHash("sha256").update(root).digest("hex").slice(0, 16);
  return {
    path: join(root, ".claude", IS_WINDOWS ? "settings.local.json" : "settings.json"),
    backupPath: join(ownFolder(configDir), `settings.${name}.backup.json`),
    events: Object.keys(SETTINGS_HOOKS),
    hook: IS_WINDOWS
      ? execHook(configDir, "hook", "--project")
      : shellHook(PORTABLE_LAUNCHER, "hook", "--project"),
  };
}
