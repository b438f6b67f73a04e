import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { sha256 as digest } from "@noble/hashes/sha2.js";
import { type Files, filesFrom } from "./protocol/rule-search";

export const nodeFiles: Files = filesFrom({
  exists: existsSync,
  read: (path) => readFileSync(path, "utf8"),
  list: (path) => readdirSync(path),
  realPath: (path) => realpathSync(path),
});

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Not Node's own, which takes longer to load than a short process spends on hashing. */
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
  try {
    return JSON.parse((await nodeFiles.read(path)) ?? "");
  } catch {
    return undefined;
  }
}
