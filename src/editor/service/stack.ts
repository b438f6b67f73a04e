import { existsSync } from "node:fs";
import { basename, dirname, join, normalize } from "node:path";
import { projectRootOf } from "../../agents/claude/install/projects";
import { withPacks } from "../../config/layers";
import type { ResolvedConfig } from "../../config/resolve";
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
import { layerName } from "../../runtime/rules/origins";
import { type LoadedRules, loadRuleFile, type RuleStore } from "../../runtime/rules/rule-store";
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

/** The open file among the layers that it merges with, loaded just as a session loads them. */
export interface Stack extends Layers {
  /** Claude Code reads the open file. One that it does not stands alone, as with `--rules`. */
  readonly isRead: boolean;
  readonly own: RuleFile;
  /** Every layer in order, packs first. */
  readonly files: readonly RuleFile[];
  /** What is in force once the open file is saved. The list, the preview and Replay all use this. */
  readonly config: ResolvedConfig;
  /** The same, if all were trusted. */
  readonly whole: ResolvedConfig;
  /** What is in force now. */
  readonly saved: LoadedRules;
}

export async function isSameFile(a: string, b: string): Promise<boolean> {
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

export async function stackOf(open: OpenRuleFile, store: RuleStore): Promise<Stack> {
  const { path, text } = open;
  if (text.length > LIMITS.ruleFile) throw tooLarge(path, LIMITS.ruleFile);
  const around = await layersAround(open);
  const [saved, inPlace] = [await store.load(around.root), await store.load(around.root, open)];
  const isRead = inPlace.files.some((file) => file.path === path);
  const loaded = isRead ? inPlace : await loadRuleFile(path, text);
  const files = withPacks(loaded.files);
  const own = files.find((file) => file.path === path) ?? parseRuleFile(path, text);
  // What the user saves here is trusted, unless the project was waiting already.
  const config = own.origin === "project" && saved.isTrusted ? loaded.whole : loaded.config;
  return { ...around, isRead, own, files, config, whole: loaded.whole, saved };
}

/** What the page calls a layer. */
export function nameOfLayer(file: RuleFile, { layers, root }: Layers): string {
  const layer = layers.find(({ path }) => comparable(path) === comparable(file.path))?.layer;
  return layer ? `the ${layer} file` : layerName(file, root);
}
