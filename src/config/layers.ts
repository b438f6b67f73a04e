import { dirname, relative, resolve } from "pathe";
import type { ListName } from "../engine/config";
import type { Handler } from "../engine/handlers/handler";
import { once } from "../engine/once";
import { PACK_NAMES, packText } from "./packs";
import { parseRuleFile, type Placement, type RuleEntry, type RuleFile } from "./rule-file";

/** A file as a layer. A module that an extended file names lies beside that file. */
export function placed<File extends RuleFile>(file: File, placement: Placement): File {
  const { folder, extendedAs } = placement;
  const rebased = (handler: Handler): Handler => {
    if (extendedAs === undefined || handler.path === undefined || handler.path.startsWith("~"))
      return handler;
    const path = resolve(dirname(file.path), handler.path);
    return { ...handler, path: folder === undefined ? path : relative(folder, path) };
  };
  return { ...file, ...placement, handlers: file.handlers.map(rebased) };
}

const PACK_FILES = new Map(
  PACK_NAMES.map((name) => [name, once(() => parseRuleFile(`pack ${name}`, packText(name), "pack"))]),
);

export function packsOf(layers: readonly RuleFile[]): RuleFile[] {
  const names = new Set(layers.flatMap(({ packs }) => packs));
  return [...names].flatMap((name) => PACK_FILES.get(name)?.() ?? []);
}

/** The layers as they are merged: their packs first, each file once, and only what is locked above a `"root": true`. */
export function withPacks(layers: readonly RuleFile[]): RuleFile[] {
  const leftOut = layersAboveRoot(layers);
  const packs = packsOf(layers.filter((layer) => !leftOut.includes(layer)));
  const packsLeftOut = packsOf(leftOut).filter(({ path }) => !packs.some((pack) => pack.path === path));
  const onlyLocked = lockedPartsOf(leftOut);
  return withoutRepeats([
    ...packsLeftOut.map(onlyLocked),
    ...packs,
    ...layers.map((layer) => (leftOut.includes(layer) ? onlyLocked(layer) : layer)),
  ]);
}

/** The files of the projects above the last one that says `"root": true`. */
function layersAboveRoot(layers: readonly RuleFile[]): RuleFile[] {
  const saysRoot = new Map(
    layers.filter(({ isRoot }) => isRoot !== undefined).map((each) => [each.folder, each.isRoot]),
  );
  const folder = [...saysRoot.keys()].findLast((each) => each !== undefined && saysRoot.get(each));
  if (folder === undefined) return [];
  const first = layers.findIndex((layer) => layer.folder === folder);
  return layers.slice(0, first).filter((layer) => layer.folder !== undefined);
}

/** Cuts a file down to its entries for the ids that one of the layers locks. */
function lockedPartsOf(layers: readonly RuleFile[]): (file: RuleFile) => RuleFile {
  const lockedIn = (list: ListName): Set<string> =>
    new Set(
      layers.flatMap((layer) =>
        layer[list].flatMap(({ id, entry }) => (entry.value.locked === true ? id : [])),
      ),
    );
  const [rules, nudges] = [lockedIn("rules"), lockedIn("nudges")];
  return (file) => ({
    ...file,
    rules: file.rules.filter(({ id }) => rules.has(id)),
    nudges: file.nudges.filter(({ id }) => nudges.has(id)),
    packs: [],
    handlers: [],
    settings: {},
  });
}

/** A file that two projects extend counts where it comes first, so that it does not undo the changes in between. */
function withoutRepeats(layers: readonly RuleFile[]): RuleFile[] {
  return layers.map((layer, i) => {
    const copies = layers
      .slice(0, i)
      .filter(({ path, folder }) => path === layer.path && folder !== layer.folder);
    if (copies.length === 0) return layer;
    const newIn = (list: ListName): RuleEntry[] => {
      // A copy with another text is a trusted version, which may lack a lock that this one has.
      const twins = copies.filter(({ text }) => text === layer.text);
      const known = new Set(twins.flatMap((copy) => copy[list].map(({ id }) => id)));
      return layer[list].filter(({ id }) => !known.has(id));
    };
    const isNewSetting = ([key]: [string, unknown]): boolean =>
      !copies.some(({ settings }) => key in settings);
    return {
      ...layer,
      rules: newIn("rules"),
      nudges: newIn("nudges"),
      handlers: copies.some(({ handlers }) => handlers.length > 0) ? [] : layer.handlers,
      settings: Object.fromEntries(Object.entries(layer.settings).filter(isNewSetting)),
    };
  });
}
