import { readFile, rm } from "node:fs/promises";
import writeFileAtomic from "write-file-atomic";
import type { JsonPath } from "../../../config/entry";
import { setJsonValue } from "../../../config/jsonc/edit";
import { isJsonObject, type JsonObject } from "../../../engine/json";
import { InputError } from "../../../engine/limits";
import { SETTINGS_HOOKS } from "../bridge/route";
import { BRIDGE_COMMAND } from "../environment";
import type { BridgePlace } from "./bridge-places";
import {
  listIn,
  parseSettings,
  pastBom,
  readSettings,
  readSettingsText,
  writeSettingsText,
} from "./settings-file";

const BRIDGE_EVENTS = Object.keys(SETTINGS_HOOKS);
const NEW_SETTINGS = "{\n}\n";

export function isBridgeHook(hook: unknown): hook is JsonObject {
  return isJsonObject(hook) && BRIDGE_COMMAND.test([hook.command, hook.args ?? []].flat().join(" "));
}

interface Found {
  readonly path: JsonPath;
  readonly hook: JsonObject;
  /** How much of the path leads to the largest thing around the hook that holds nothing else. */
  readonly depth: number;
}

function bridgeHooksIn({ hooks: byEvent }: JsonObject): Found[] {
  const events = isJsonObject(byEvent) ? Object.keys(byEvent) : [];
  return events.flatMap((event) =>
    listIn(byEvent, event).flatMap((group, g, groups) =>
      listIn(group, "hooks").flatMap((hook, h, hooks) => {
        const depth = hooks.length > 1 ? 5 : groups.length > 1 ? 3 : events.length > 1 ? 2 : 1;
        return isBridgeHook(hook) ? [{ path: ["hooks", event, g, "hooks", h], hook, depth }] : [];
      }),
    ),
  );
}

/** Adds the hooks that are missing, and brings the others up to date. A `timeout` of the user's stays. */
function withBridge({ path, hook }: BridgePlace, original: string | undefined): string {
  return BRIDGE_EVENTS.reduce((text, event) => {
    const settings = parseSettings(path, text);
    const { hooks = {} } = settings;
    if (!isJsonObject(hooks) || !Array.isArray(event in hooks ? hooks[event] : []))
      throw new InputError(`In ${path}, "hooks" must be an object of lists. The file was left as it is.`);
    const found = bridgeHooksIn(settings).find((each) => each.path[1] === event);
    return pastBom(text, (json) =>
      found
        ? setJsonValue(json, found.path, { ...found.hook, args: undefined, ...hook })
        : setJsonValue(json, ["hooks", event, Infinity], { hooks: [hook] }),
    );
  }, original ?? NEW_SETTINGS);
}

function withoutBridge(path: string, text: string): string {
  const [found] = bridgeHooksIn(parseSettings(path, text));
  const without = (json: string): string =>
    setJsonValue(json, found?.path.slice(0, found.depth) ?? [], undefined);
  return found ? withoutBridge(path, pastBom(text, without)) : text;
}

/** Claude Code ignores settings that it cannot read. */
export async function hasBridge({ path }: BridgePlace): Promise<boolean> {
  return bridgeHooksIn(await readSettings(path).catch(() => ({}))).length > 0;
}

export async function isBridgeWhole(place: BridgePlace): Promise<boolean> {
  const text = await readSettingsText(place.path);
  return withBridge(place, text) === text;
}

/** Checks the settings, and returns the step that writes them, so that a refusal leaves nothing half done. */
export async function prepareBridge(place: BridgePlace): Promise<() => Promise<void>> {
  withBridge(place, await readSettingsText(place.path));
  return async () => {
    // Read again, since Claude Code writes to this file too.
    const before = await readSettingsText(place.path);
    const after = withBridge(place, before);
    if (after === before) return;
    if (before === undefined) await rm(place.backupPath, { force: true });
    else if (!(await hasBridge(place))) await writeFileAtomic(place.backupPath, before, { mode: 0o600 });
    await writeSettingsText(place.path, after);
  };
}

export async function removeBridge(place: BridgePlace): Promise<void> {
  const current = await readSettingsText(place.path).catch(() => undefined);
  if (!current?.includes("copydesk")) return;
  const stripped = withoutBridge(place.path, current);
  if (stripped === current) return;
  // If nothing else has changed since, the file goes back byte for byte, empty lists and all.
  const backup = await readFile(place.backupPath, "utf8").catch(() => undefined);
  await writeSettingsText(place.path, withBridge(place, backup) === current ? backup : stripped);
  await rm(place.backupPath, { force: true });
}
