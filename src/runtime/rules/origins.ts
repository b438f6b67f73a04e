import { relative } from "node:path";
import { withPacks } from "../../config/layers";
import { entriesById } from "../../config/merge";
import type { RuleFile } from "../../config/rule-file";
import type { ListName } from "../../engine/config";

/** A short name for a layer: a pack, an npm package, a project's path from `root`, or the whole path of a user's file. */
export function layerName({ path, origin, extendedAs = "." }: RuleFile, root: string): string {
  if (/^[@\w]/.test(extendedAs) && !/^[A-Za-z]:/.test(extendedAs)) return extendedAs;
  return origin === "project" ? relative(root, path).replaceAll("\\", "/") : path;
}

/** For each id, the layers that its entry is made from, in order. If it is locked, the last one locks it. */
export function originsOf(layers: readonly RuleFile[], list: ListName): Map<string, RuleFile[]> {
  const all = withPacks(layers);
  const layerOf = new Map(all.flatMap((layer) => layer[list].map(({ entry }) => [entry, layer] as const)));
  return new Map(
    [...entriesById(all, list)].map(([id, entries]) => [
      id,
      entries.flatMap((entry) => layerOf.get(entry) ?? []),
    ]),
  );
}
