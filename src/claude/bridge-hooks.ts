import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { setJsonValue } from "../core/jsonc-edit";
import { InputError } from "../core/limits";
import { isJsonObject, type JsonObject, type JsonPath } from "../core/rules/entry";
import { launcherCommand, ownFolder } from "../protocol/places";
import { shellWord } from "./launcher";
import { parseSettings, pastBom, readSettingsText, settingsPath, writeSettingsText } from "./settings-file";

const BRIDGE_EVENTS = [
  "MessageDisplay",
  "Stop",
  "SessionStart",
  "UserPromptSubmit",
  "PreToolUse",
  "PostToolUse",
  "SessionEnd",
];
const NEW_SETTINGS = "{\n}\n";

/** The settings as they were before the bridge went in. With no backup, there was no file. */
const backupPath = (configDir: string): string => join(ownFolder(configDir), "settings.backup.json");

/** A shell line, which every version of the client can run. Windows may have no `sh`, so it gets arguments. */
function bridgeHook(configDir: string): JsonObject {
  const [command = "", ...args] = launcherCommand(configDir, "hook");
  return process.platform === "win32"
    ? { type: "command", command, args }
    : { type: "command", command: [command, ...args].map(shellWord).join(" ") };
}

function isBridgeHook(hook: unknown): boolean {
  if (!isJsonObject(hook)) return false;
  return /copydesk[\\/]bin[\\/]copydesk(?:\.cmd)?'? hook$/.test(
    [hook.command, hook.args ?? []].flat().join(" "),
  );
}

const listIn = (object: unknown, key: string): unknown[] => {
  const value = isJsonObject(object) ? object[key] : undefined;
  return Array.isArray(value) ? value : [];
};

/** Where Copydesk's first hook is, or the largest thing around it that holds nothing else. */
function firstBridgePath(settings: JsonObject): JsonPath | undefined {
  const events = isJsonObject(settings.hooks) ? Object.keys(settings.hooks) : [];
  for (const event of events) {
    const groups = listIn(settings.hooks, event);
    for (const [g, group] of groups.entries()) {
      const hooks = listIn(group, "hooks");
      const h = hooks.findIndex(isBridgeHook);
      if (h === -1) continue;
      const depth = hooks.length > 1 ? 5 : groups.length > 1 ? 3 : events.length > 1 ? 2 : 1;
      return ["hooks", event, g, "hooks", h].slice(0, depth);
    }
  }
  return undefined;
}

function withBridge(configDir: string, original: string | undefined): string {
  return BRIDGE_EVENTS.reduce((text, event) => {
    const { hooks = {} } = parseSettings(configDir, text);
    if (!isJsonObject(hooks) || !Array.isArray(hooks[event] ?? [])) {
      throw new InputError(
        `In ${settingsPath(configDir)}, "hooks" must be an object of lists. The file was left as it is.`,
      );
    }
    const groups = listIn(hooks, event);
    if (groups.some((group) => listIn(group, "hooks").some(isBridgeHook))) return text;
    return pastBom(text, (json) =>
      setJsonValue(json, ["hooks", event, groups.length], { hooks: [bridgeHook(configDir)] }),
    );
  }, original ?? NEW_SETTINGS);
}

function withoutBridge(configDir: string, text: string): string {
  const path = firstBridgePath(parseSettings(configDir, text));
  return path
    ? withoutBridge(
        configDir,
        pastBom(text, (json) => setJsonValue(json, path, undefined)),
      )
    : text;
}

export async function hasBridge(configDir: string): Promise<boolean> {
  try {
    return firstBridgePath(parseSettings(configDir, (await readSettingsText(configDir)) ?? "")) !== undefined;
  } catch {
    return false; // Claude Code ignores settings that it cannot read.
  }
}

/** Checks the settings, and returns the step that writes them, so that a refusal leaves nothing half done. */
export async function prepareBridge(configDir: string): Promise<() => Promise<void>> {
  const before = await readSettingsText(configDir);
  const after = withBridge(configDir, before);
  return async () => {
    if (after === before) return;
    if (before === undefined) await rm(backupPath(configDir), { force: true });
    else await writeFileAtomic(backupPath(configDir), withoutBridge(configDir, before), { mode: 0o600 });
    await writeSettingsText(configDir, after);
  };
}

export async function removeBridge(configDir: string): Promise<void> {
  const current = await readSettingsText(configDir).catch(() => undefined);
  if (!current?.includes("copydesk")) return;
  const stripped = withoutBridge(configDir, current);
  if (stripped === current) return;
  // If nothing else has changed since, the file goes back byte for byte, empty lists and all.
  const backup = await readFile(backupPath(configDir), "utf8").catch(() => undefined);
  await writeSettingsText(configDir, withBridge(configDir, backup) === current ? backup : stripped);
  await rm(backupPath(configDir), { force: true });
}
