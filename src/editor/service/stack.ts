import { existsSync } from "node:fs";
import { basename, dirname, join, normalize } from "node:path";
import { projectRootOf } from "../../agents/claude/install/projects";
import { parseRuleFile, type RuleFile } from "../../config/rule-file";
import { LIMITS, tooLarge } from "../../engine/limits";
import { nodeFiles } from "../../runtime/node-files";
import {
  comparable,
  type Layer,
  LAYERS,
  LOCAL_RULE_FILE,
  RULE_FILE,
  userRuleFile,
} from "../../runtime/protocol/places";
import { locateRuleFiles } from "../../runtime/protocol/rule-search";
import { readTextFile } from "../../runtime/text-input";
import type { RuleFileView } from "../messages";

/** A rule file in a window. */
export interface RuleFilePlace {
  readonly configDir: string;
  readonly path: string;
  /** The workspace's folder, whose project is shown beside the user's own file. */
  readonly folder?: string;
}

/** A rule file as an editor holds it, saved or not. */
export interface OpenRuleFile extends RuleFilePlace {
  readonly text: string;
}

/** The rule files around the one that is being edited. */
export interface Layers {
  /** The folder whose rules these are. */
  readonly root: string;
  readonly layer?: Layer;
  readonly layers: RuleFileView["layers"];
}

/** One rule file, and its layer. */
export interface LayerFile {
  readonly origin: string;
  readonly text: string;
  readonly file: RuleFile;
}

/** The open file between the layers that it merges with. */
export interface Stack extends Layers {
  readonly beneath: readonly LayerFile[];
  readonly own: LayerFile;
  readonly above: readonly LayerFile[];
}

async function isSameFile(a: string, b: string): Promise<boolean> {
  const [realA = a, realB = b] = await Promise.all([a, b].map(nodeFiles.realPath));
  return comparable(realA) === comparable(realB);
}

export async function layersAround({ configDir, path, folder }: RuleFilePlace): Promise<Layers> {
  const user = normalize(userRuleFile(configDir));
  const isInProject = basename(dirname(path)) === ".claude" && !(await isSameFile(dirname(path), configDir));
  const start = isInProject ? dirname(dirname(path)) : folder;
  const { project } = start ? await locateRuleFiles(nodeFiles, configDir, start) : {};
  const root = isInProject ? start : (project?.root ?? (start && projectRootOf(start, configDir)));
  const inProject = async (name: string): Promise<string | undefined> => {
    if (!root || (await isSameFile(join(root, ".claude"), configDir))) return undefined;
    // A worktree may take the file from its main checkout.
    const found = project?.root === root ? project.files.find((each) => basename(each) === name) : undefined;
    return normalize(found ?? join(root, ".claude", name));
  };
  const paths = { user, project: await inProject(RULE_FILE), local: await inProject(LOCAL_RULE_FILE) };
  const layers = LAYERS.flatMap((layer) => {
    const each = paths[layer];
    return each ? [{ layer, path: each, exists: existsSync(each) }] : [];
  });
  const isOpen = await Promise.all(layers.map((each) => isSameFile(each.path, path)));
  return { root: root ?? configDir, layers, layer: layers[isOpen.indexOf(true)]?.layer };
}

/** A file that is no layer stands alone, as with `--rules`. */
export async function stackOf(open: OpenRuleFile): Promise<Stack> {
  if (open.text.length > LIMITS.ruleFile) throw tooLarge(open.path, LIMITS.ruleFile);
  const around = await layersAround(open);
  const layerFile = (origin: string, path: string, text: string): LayerFile => ({
    origin,
    text,
    file: parseRuleFile(path, text),
  });
  const read = (layers: Layers["layers"]): Promise<LayerFile[]> =>
    Promise.all(
      layers.map(async ({ layer, path }) =>
        layerFile(layer, path, await readTextFile(path, LIMITS.ruleFile).catch(() => "")),
      ),
    );
  const at = around.layers.findIndex(({ layer }) => layer === around.layer);
  return {
    ...around,
    beneath: at === -1 ? [] : await read(around.layers.slice(0, at)),
    own: layerFile(around.layer ?? "this file", open.path, open.text),
    above: at === -1 ? [] : await read(around.layers.slice(at + 1)),
  };
}

export const filesOf = (...layers: (LayerFile | readonly LayerFile[])[]): RuleFile[] =>
  layers.flat().map(({ file }) => file);
