import { closeSync, openSync, readSync } from "node:fs";
import { stat } from "node:fs/promises";
import { InputError, LIMITS, messageOf, tooLarge } from "../engine/limits";
import { errorCode } from "./files";

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};

export function cannotRead(name: string, error: unknown): InputError {
  return new InputError(`Cannot read ${name}: ${CAUSES[errorCode(error) ?? ""] ?? messageOf(error)}.`);
}

/** Reads a file as people's editors save it: UTF-8 or UTF-16, with or without a byte order mark. */
export function readTextFile(path: string, limit: number): Promise<string> {
  return readText(chunksOf(path), path, limit);
}

/** Rule files are read for every event, and a stream would cost more than the reading. */
function* chunksOf(path: string): Generator<Buffer> {
  const file = openSync(path, "r");
  try {
    for (let buffer, size; (size = readSync(file, (buffer = Buffer.allocUnsafe(65_536)))) > 0;)
      yield buffer.subarray(0, size);
  } finally {
    closeSync(file);
  }
}

/** Undefined for anything but a regular file of text. A pipe or a device could hang the reader. */
export async function readIfText(path: string): Promise<string | undefined> {
  try {
    const file = await stat(path);
    return file.isFile() && file.size <= LIMITS.text ? await readTextFile(path, LIMITS.text) : undefined;
  } catch {
    return undefined;
  }
}

export async function readText(
  source: AsyncIterable<Buffer> | Iterable<Buffer>,
  name: string,
  limit: number,
): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of source) {
      if ((size += chunk.length) > limit) break;
      chunks.push(chunk);
    }
  } catch (error) {
    throw cannotRead(name, error);
  }
  if (size > limit) throw tooLarge(name, limit);
  return decode(Buffer.concat(chunks), name);
}

function decode(bytes: Buffer, name: string): string {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    const lossy = bytes.toString();
    const line = lossy.slice(0, Math.max(0, lossy.indexOf("\ufffd"))).split("\n").length;
    throw new InputError(`${name} is not UTF-8 or UTF-16 text (see line ${line}). Save it as UTF-8.`);
  }
}

function encodingOf([first, second, third, fourth]: Buffer): string {
  if ((first === 0xff && second === 0xfe) || (first && second === 0 && fourth === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (second && first === 0 && third === 0)) return "utf-16be";
  return "utf-8";
}
