import { homedir } from "node:os";
import { basename, dirname, relative, resolve } from "pathe";
import type { JsonObject } from "../../engine/json";
import { isInside } from "../protocol/places";

// An entry's `source` is `file:line`. The file is named from the project's root, or else from the rule file's folder.

function baseOf(ruleFile: string): string {
  const folder = dirname(resolve(ruleFile));
  return basename(folder) === ".claude" ? dirname(folder) : folder;
}

/** What the entries of a rule file call an instruction file. */
export function sourceNameOf(path: string, ruleFile: string): string {
  const [file, base, home] = [resolve(path), baseOf(ruleFile), resolve(homedir())];
  if (isInside(base, file)) return relative(base, file);
  return isInside(home, file) ? `~/${relative(home, file)}` : file;
}

/** Where an imported entry's instruction was. Undefined for an entry that was not imported. */
export function sourceOf(entry: JsonObject, ruleFile: string): { path: string; line: number } | undefined {
  const [, name, line] = (typeof entry.source === "string" && /^(.+):(\d+)$/.exec(entry.source)) || [];
  if (!name || typeof entry.sourceHash !== "string") return undefined;
  return {
    path: resolve(
      baseOf(ruleFile),
      name.replace(/^~(?=\/)/, () => homedir()),
    ),
    line: Number(line),
  };
}
