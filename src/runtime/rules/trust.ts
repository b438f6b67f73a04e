import { join } from "node:path";
import type { RuleFile } from "../../config/rule-file";
import type { Privileged } from "../../config/trust";
import { readJson, sha256, writePrivate } from "../files";
import { nodeFiles } from "../node-files";
import { comparable, ownFolder } from "../protocol/places";
import type { Project } from "../protocol/rule-search";
import { scriptHashes } from "./project-scripts";

/** One file for each project, so that two windows never write over each other's decisions. */
interface TrustRecord {
  /** Format 1 has only `project` and a `hash` that leaves out rules on the prose of replies. */
  readonly version: number;
  readonly project: string;
  readonly hash: string;
  /** The rule files as they were trusted, and the hash of each script that they named. */
  readonly files?: readonly string[];
  readonly scripts?: Readonly<Record<string, string>>;
}

const TRUST_VERSION = 2;

/** What the user has trusted in a project. */
export interface Trust {
  /** It covers the project's files as they are now. */
  readonly isCurrent: boolean;
  /** The texts of the rule files that were trusted last. */
  readonly files: readonly string[];
  readonly scripts: Readonly<Record<string, string>>;
}

/** A project's rule files, and what in them needs trust. */
export interface ProjectRules {
  readonly project: Project;
  readonly files: readonly RuleFile[];
  readonly privileged: readonly Privileged[];
}

async function recordPath(configDir: string, root: string): Promise<string> {
  const name = sha256(comparable((await nodeFiles.realPath(root)) ?? root)).slice(0, 32);
  return join(ownFolder(configDir), "trust", `${name}.json`);
}

/** Comments, layout, packs and plain gates are not hashed, so editing them asks for no new trust. */
export async function hashOf(root: string, privileged: readonly Privileged[]): Promise<string> {
  const parts = privileged.map(async (each) => [each.value, await scriptHashes(root, each)]);
  return sha256(JSON.stringify(await Promise.all(parts)));
}

/** A worktree is trusted for exactly what its main checkout is. With `migrates`, a record of format 1 is written again. */
export async function readTrust(configDir: string, rules: ProjectRules, migrates: boolean): Promise<Trust> {
  const { project, privileged } = rules;
  let earlier: Trust | undefined;
  for (const root of [project.root, project.mainRoot ?? []].flat()) {
    const record = (await readJson(await recordPath(configDir, root))) as Partial<TrustRecord> | undefined;
    if (record?.version === 1) {
      const covered = privileged.filter((part) => !part.wasHarmlessInVersion1);
      if (record.hash !== (await hashOf(project.root, covered))) continue;
      if (migrates && root === project.root) await recordTrust(configDir, rules).catch(() => undefined);
      return { isCurrent: true, files: textsOf(rules), scripts: {} };
    }
    if (record?.version !== TRUST_VERSION) continue;
    const { hash, files = [], scripts = {} } = record;
    if (hash === (await hashOf(project.root, privileged))) return { isCurrent: true, files, scripts };
    earlier ??= { isCurrent: false, files, scripts };
  }
  return privileged.length === 0 || !earlier
    ? { isCurrent: privileged.length === 0, files: earlier?.files ?? [], scripts: {} }
    : earlier;
}

export async function recordTrust(configDir: string, rules: ProjectRules): Promise<void> {
  const {
    project: { root },
    privileged,
  } = rules;
  const scripts = Object.fromEntries(
    (await Promise.all(privileged.map((part) => scriptHashes(root, part)))).flat(),
  );
  const record: TrustRecord = {
    version: TRUST_VERSION,
    project: root,
    hash: await hashOf(root, privileged),
    files: textsOf(rules),
    scripts,
  };
  await writePrivate(await recordPath(configDir, root), `${JSON.stringify(record)}\n`, { fsync: true });
}

/** Whether each script that a part names is as it was trusted. */
export async function hasTrustedScripts(
  root: string,
  part: Privileged,
  { scripts }: Trust,
): Promise<boolean> {
  return (await scriptHashes(root, part)).every(([path, hash]) => scripts[path] === hash);
}

function textsOf({ files }: ProjectRules): string[] {
  return files.flatMap(({ text }) => text ?? []);
}
