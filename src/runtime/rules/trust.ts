import { join } from "node:path";
import type { Privileged } from "../../config/trust";
import { readJson, sha256, writePrivate } from "../files";
import { nodeFiles } from "../node-files";
import { comparable, ownFolder } from "../protocol/places";
import type { Project } from "../protocol/rule-search";
import { scriptHashes } from "./project-scripts";

const TRUST_VERSION = 1;

/** One file for each project, so that two windows never write over each other's decisions. */
interface TrustRecord {
  readonly version: number;
  readonly project: string;
  readonly hash: string;
}

async function recordPath(configDir: string, root: string): Promise<string> {
  const name = sha256(comparable((await nodeFiles.realPath(root)) ?? root)).slice(0, 32);
  return join(ownFolder(configDir), "trust", `${name}.json`);
}

/** Comments, layout and harmless rules are not hashed, so editing them asks for no new trust. */
export async function hashOf(root: string, privileged: readonly Privileged[]): Promise<string> {
  const parts = privileged.map(async (each) => [each.value, await scriptHashes(root, each)]);
  return sha256(JSON.stringify(await Promise.all(parts)));
}

/** A worktree is trusted for exactly what its main checkout is. */
export async function isTrusted(
  configDir: string,
  project: Project,
  privileged: readonly Privileged[],
): Promise<boolean> {
  const hash = await hashOf(project.root, privileged);
  for (const root of [project.root, project.mainRoot ?? []].flat()) {
    const record = (await readJson(await recordPath(configDir, root))) as Partial<TrustRecord> | undefined;
    if (record?.version === TRUST_VERSION && record.hash === hash) return true;
  }
  return false;
}

export async function recordTrust(configDir: string, { root }: Project, hash: string): Promise<void> {
  const record: TrustRecord = { version: TRUST_VERSION, project: root, hash };
  await writePrivate(await recordPath(configDir, root), `${JSON.stringify(record)}\n`, { fsync: true });
}
