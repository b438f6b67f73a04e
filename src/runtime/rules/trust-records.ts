import { join } from "node:path";
import { isJsonObject, parseJsonOrUndefined } from "../../engine/json";
import { sha256, writePrivate } from "../files";
import { nodeFiles } from "../node-files";
import { comparable, ownFolder } from "../protocol/places";
import type { Dependency } from "./extended-files";

const TRUST_VERSION = 3;

/** A rule file as it was trusted. Its paths are from the project's root. */
export interface TrustedFile {
  readonly path: string;
  readonly text: string;
  readonly extendedAs?: string;
  readonly buildsOn?: readonly string[];
}

/** What the user has trusted in one project. Each has a file of its own, so that two windows never write over each other's decisions. */
export interface TrustRecord {
  /** In format 1, the hash leaves out rules on the prose of replies. Before 3, it knows nothing of outer projects. */
  readonly version: number;
  readonly hash: string;
  readonly files: readonly TrustedFile[];
  /** The names of the parts that the user was shown. The older formats lack them. */
  readonly parts?: readonly string[];
  /** The hash of each script that the files named. */
  readonly scripts: Readonly<Record<string, string>>;
  /** The files outside the repository that the project may extend. */
  readonly outside: readonly string[];
  /** The hash in the older format's record when this one was written. */
  readonly replaces?: string;
}

/** A record of an older format stays where it is, because a session that still runs that release reads it. */
async function recordPaths(configDir: string, root: string): Promise<[current: string, older: string]> {
  const name = sha256(comparable((await nodeFiles.realPath(root)) ?? root)).slice(0, 32);
  const start = join(ownFolder(configDir), "trust", name);
  return [`${start}.${TRUST_VERSION}.json`, `${start}.json`];
}

/** The texts of a project's records. */
export async function readRecordFiles(configDir: string, root: string): Promise<Dependency[]> {
  const paths = await recordPaths(configDir, root);
  return Promise.all(paths.map(async (path) => [path, (await nodeFiles.read(path)) ?? null] as const));
}

/** The records that count, newest first. One of an older format counts if an older release has written it since. */
export function parseRecords(files: readonly Dependency[]): TrustRecord[] {
  const [current, older] = files.map(([, text]) => parseRecord(text));
  return [older?.hash === current?.replaces ? undefined : older, current].filter(
    (record) => record !== undefined,
  );
}

function parseRecord(text: string | null): TrustRecord | undefined {
  const stored = parseJsonOrUndefined(text ?? undefined);
  if (!isJsonObject(stored) || typeof stored.hash !== "string") return undefined;
  const record = { files: [], scripts: {}, outside: [], ...stored } as unknown as TrustRecord;
  if (record.version === 2) {
    const names = ["copydesk.json", "copydesk.local.json"];
    const texts = record.files as unknown as string[];
    return { ...record, files: texts.map((each, i) => ({ path: `.claude/${names[i] ?? ""}`, text: each })) };
  }
  return record.version === 1 || record.version === TRUST_VERSION ? record : undefined;
}

export async function writeRecord(
  configDir: string,
  root: string,
  contents: Omit<TrustRecord, "version" | "replaces">,
): Promise<void> {
  const [current, older] = await recordPaths(configDir, root);
  const replaces = parseRecord((await nodeFiles.read(older)) ?? null)?.hash;
  const record = { version: TRUST_VERSION, project: root, ...contents, replaces };
  await writePrivate(current, `${JSON.stringify(record)}\n`, { fsync: true });
}
