import { readFile, rm } from "node:fs/promises";
import writeFileAtomic from "write-file-atomic";
import type { JsonPath } from "../../config/entry";
import { setJsonValue } from "../../config/jsonc/edit";
import { isJsonObject, type JsonObject } from "../../engine/json";
import { InputError } from "../../engine/limits";
import { HOOK_COMMAND } from "../hook-json/command";
import {
  listIn,
  parseSettings,
  pastBom,
  readSettings,
  readSettingsText,
  type SettingsFile,
  writeSettingsText,
} from "./settings-file";

// Several agents keep hooks in one shape: { "hooks": { EVENT: [{ "hooks": [HOOK] }] } }.

/** A settings file that can hold Copydesk's hooks, and the hook that it gets for each event. */
export interface HookPlace extends SettingsFile {
  /** The settings as they were before the hooks went in. With no backup, there was no file. */
  readonly backupPath: string;
  readonly events: readonly string[];
  readonly hook: JsonObject;
}

const NEW_SETTINGS = "{\n}\n";

export function isCopydeskHook(hook: unknown): hook is JsonObject {
  return isJsonObject(hook) && HOOK_COMMAND.test([hook.command, hook.args ?? []].flat().join(" "));
}

interface Found {
  readonly path: JsonPath;
  readonly hook: JsonObject;
  /** How much of the path leads to the largest thing around the hook that holds nothing else. */
  readonly depth: number;
}

function ownHooksIn({ hooks: byEvent }: JsonObject): Found[] {
  const events = isJsonObject(byEvent) ? Object.keys(byEvent) : [];
  return events.flatMap((event) =>
    listIn(byEvent, event).flatMap((group, g, groups) =>
      listIn(group, "hooks").flatMap((hook, h, hooks) => {
        const depth = hooks.length > 1 ? 5 : groups.length > 1 ? 3 : events.length > 1 ? 2 : 1;
        return isCopydeskHook(hook) ? [{ path: ["hooks", event, g, "hooks", h], hook, depth }] : [];
      }),
    ),
  );
}

/** Adds the hooks that are missing, and brings the others up to date. A `timeout` of the user's stays. */
function withHooks(place: HookPlace, original: string | undefined): string {
  const { path, events, hook } = place;
  return events.reduce((text, event) => {
    const settings = parseSettings(place, text);
    const { hooks = {} } = settings;
    if (!isJsonObject(hooks) || !Array.isArray(event in hooks ? hooks[event] : []))
      throw new InputError(`In ${path}, "hooks" must be an object of lists. The file was left as it is.`);
    const found = ownHooksIn(settings).find((each) => each.path[1] === event);
    return pastBom(text, (json) =>
      found
        ? setJsonValue(json, found.path, { ...found.hook, args: undefined, ...hook })
        : setJsonValue(json, ["hooks", event, Infinity], { hooks: [hook] }),
    );
  }, original ?? NEW_SETTINGS);
}

function withoutHooks(place: HookPlace, text: string): string {
  const [found] = ownHooksIn(parseSettings({ ...place, refusesBom: false }, text));
  const without = (json: string): string =>
    setJsonValue(json, found?.path.slice(0, found.depth) ?? [], undefined);
  return found ? withoutHooks(place, pastBom(text, without)) : text;
}

/** An agent ignores settings that it cannot read. */
export async function hasHooks({ path, allowsComments }: HookPlace): Promise<boolean> {
  return ownHooksIn(await readSettings(path, allowsComments).catch(() => ({}))).length > 0;
}

export async function areHooksWhole(place: HookPlace): Promise<boolean> {
  const text = await readSettingsText(place.path);
  return withHooks(place, text) === text;
}

/** Checks the settings, and returns the step that writes them, so that a refusal leaves nothing half done. */
export async function prepareHooks(place: HookPlace): Promise<() => Promise<void>> {
  withHooks(place, await readSettingsText(place.path));
  return async () => {
    // Read again, since the agent writes to this file too.
    const before = await readSettingsText(place.path);
    const after = withHooks(place, before);
    if (after === before) return;
    if (before === undefined) await rm(place.backupPath, { force: true });
    else if (!(await hasHooks(place))) await writeFileAtomic(place.backupPath, before, { mode: 0o600 });
    await writeSettingsText(place.path, after);
  };
}

export async function removeHooks(place: HookPlace): Promise<void> {
  const current = await readSettingsText(place.path).catch(() => undefined);
  if (!current?.includes("copydesk")) return;
  const stripped = withoutHooks(place, current);
  if (stripped === current) return;
  // If nothing else has changed since, the file goes back byte for byte, empty lists and all.
  const backup = await readFile(place.backupPath, "utf8").catch(() => undefined);
  await writeSettingsText(place.path, withHooks(place, backup) === current ? backup : stripped);
  await rm(place.backupPath, { force: true });
}
