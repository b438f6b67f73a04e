import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { stripComments } from "jsonc-parser";
import { mkdir, readFile, readlink, realpath, rm } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { strictJsonFault } from "../../config/jsonc/syntax";
import { isJsonObject, type JsonObject } from "../../engine/json";
import { InputError, messageOf } from "../../engine/limits";
import { positionsIn } from "../../engine/text/position";
import { decodeText } from "../../runtime/decode-text";

// An agent's settings are the user's file. What Copydesk cannot read there, it leaves as it is.

const BOM = "\ufeff";

/** A JSON file that an agent reads. */
export interface SettingsFile {
  readonly path: string;
  readonly allowsComments?: boolean;
  /** The agent reads nothing of a file that starts with a byte order mark. */
  readonly refusesBom?: boolean;
}

/** The file's text as it is on disk, or undefined if there is no file. */
export async function readSettingsText(path: string): Promise<string | undefined> {
  try {
    const bytes = await readFile(path);
    const marked = getBOMEncoding(bytes);
    // Agents read only UTF-8 here. The mark is kept, since the file is written back.
    if (marked && marked !== "utf-8") throw new TypeError(marked);
    return (marked ? BOM : "") + decodeText(bytes);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    const cause =
      error instanceof TypeError ? "it is not UTF-8. The file was left as it is." : messageOf(error);
    throw new InputError(`Cannot read ${path}: ${cause}`);
  }
}

/** Applies a change to the text after the byte order mark, if there is one. */
export function pastBom(text: string, change: (json: string) => string): string {
  return text.startsWith(BOM) ? BOM + change(text.slice(1)) : change(text);
}

/** A trailing comma switches the whole file off in every agent, and a comment does in most. */
export function parseSettings({ path, allowsComments, refusesBom }: SettingsFile, text: string): JsonObject {
  // Spaces take the comments' place, so that a fault keeps its position.
  const json = allowsComments ? stripComments(text.replace(BOM, ""), " ") : text.replace(BOM, "");
  const refuse = (offset: number, message: string): never => {
    const { line, column } = positionsIn(json)(offset);
    throw new InputError(`${path}:${line}:${column}: ${message} The file was left as it is.`);
  };
  if (refusesBom && text.startsWith(BOM))
    refuse(0, "The agent cannot read a file with a byte order mark. Save it as UTF-8 without one.");
  if (json.trim() === "") return {};
  const fault = strictJsonFault(json);
  if (fault) refuse(fault.offset, fault.message);
  const settings: unknown = JSON.parse(json);
  return isJsonObject(settings) ? settings : refuse(0, "Settings must be one object.");
}

export async function readSettings(path: string, allowsComments = false): Promise<JsonObject> {
  return parseSettings({ path, allowsComments }, (await readSettingsText(path)) ?? "");
}

/** Keeps the file's mode, and follows a symbolic link, even to a file that is not there yet. */
export async function writeSettingsText(path: string, text: string | undefined): Promise<void> {
  const target = await readlink(path).then(
    async (link) => resolve(await realpath(dirname(path)), link),
    () => path,
  );
  if (text === undefined) return rm(target);
  await mkdir(dirname(target), { recursive: true });
  await writeFileAtomic(target, text);
}

export function listIn(object: unknown, key: string): unknown[] {
  const value = isJsonObject(object) ? object[key] : undefined;
  return Array.isArray(value) ? value : [];
}
