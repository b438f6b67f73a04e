import { rm } from "node:fs/promises";
import { InputError } from "../../engine/limits";
import type { HookFile } from "./hook-file";
import { readSettingsText, writeSettingsText } from "./settings-file";

/** A whole file of Copydesk's, in a folder from which an agent loads every file. `mark` tells it from another's. */
export function ownFile(path: string, contents: string, mark: RegExp): HookFile {
  const isThere = async (): Promise<boolean> =>
    mark.test((await readSettingsText(path).catch(() => "")) ?? "");
  return {
    path,
    isThere,
    isWhole: async () => (await readSettingsText(path)) === contents,
    async prepare() {
      const before = await readSettingsText(path);
      if (before?.trim() && !mark.test(before))
        throw new InputError(`${path} holds something that is not Copydesk's. Move it, then connect.`);
      return async () => (before === contents ? undefined : writeSettingsText(path, contents));
    },
    remove: async () => ((await isThere()) ? rm(path) : undefined),
  };
}
