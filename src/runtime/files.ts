import { mkdir, readdir, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { sha256 as digest } from "@noble/hashes/sha2.js";
import { parseJsonOrUndefined } from "../engine/json";
import { nodeFiles } from "./node-files";

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Not Node's own, which takes longer to load than a short process spends on hashing. See `npm run bench plumbing`. */
export function sha256(text: string | Buffer): string {
  return Buffer.from(digest(Buffer.from(text))).toString("hex");
}

export async function makePrivateFolder(path: string): Promise<void> {
  await mkdir(path, { recursive: true, mode: 0o700 });
}

/** Replaces a file in one step, readable by its owner alone. */
export async function writePrivate(path: string, text: string, options = { fsync: false }): Promise<void> {
  await makePrivateFolder(dirname(path));
  const { default: writeFileAtomic } = await import("write-file-atomic");
  await writeFileAtomic(path, text, { mode: 0o600, ...options });
}

/** The parsed contents of one of Copydesk's own files, or undefined if it is missing or damaged. */
export async function readJson(path: string): Promise<unknown> {
  return parseJsonOrUndefined(await nodeFiles.read(path));
}

const MOST_FOLDER_ENTRIES = 1000;

/** For a folder, the time of its newest entry. Undefined for what does not exist. */
export async function changedAt(path: string): Promise<number | undefined> {
  const file = await stat(path).catch(() => undefined);
  const names = file?.isDirectory() ? await readdir(path).catch(() => []) : [];
  const entries = await Promise.all(
    names.slice(-MOST_FOLDER_ENTRIES).map((name) => stat(join(path, name)).catch(() => undefined)),
  );
  return entries.length > 0 ? Math.max(...entries.map((entry) => entry?.mtimeMs ?? 0)) : file?.mtimeMs;
}
