import { readFile } from "node:fs/promises";
import { HOOK_COMMAND } from "../hook-json/command";
import { areHooksWhole, hasHooks, type HookPlace, prepareHooks, removeHooks } from "./hook-groups";
import { readSettings } from "./settings-file";

/** The file through which an agent comes to run Copydesk. */
export interface HookFile {
  readonly path: string;
  isThere(): Promise<boolean>;
  isWhole(): Promise<boolean>;
  /** Checks the file, and gives the step that writes it, so that a refusal leaves nothing half done. */
  prepare(): Promise<() => Promise<void>>;
  remove(): Promise<void>;
}

/** Copydesk's hooks among the user's own settings. */
export function sharedFile(place: HookPlace): HookFile {
  return {
    path: place.path,
    // Hooks in a file that has broken since are still there, and `doctor` is to say why they do not run.
    isThere: async () => (await hasHooks(place)) || (await isBrokenWithHooks(place)),
    isWhole: () => areHooksWhole(place),
    prepare: () => prepareHooks(place),
    remove: () => removeHooks(place),
  };
}

async function isBrokenWithHooks({ path, allowsComments }: HookPlace): Promise<boolean> {
  const parses = await readSettings(path, allowsComments).then(Boolean, () => false);
  return !parses && HOOK_COMMAND.test(await readFile(path, "utf8").catch(() => ""));
}
