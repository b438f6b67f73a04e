import { closeSync, openSync, readSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { InputError, LIMITS, messageOf, tooLarge } from "../engine/limits";
import { decodeText } from "./decode-text";
import { errorCode } from "./files";

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};

export function cannotRead(name: string, error: unknown): InputError {
  return new InputError(`Cannot read ${name}: ${CAUSES[errorCode(error) ?? ""] ?? messageOf(error)}.`);
}

/** Reads a file as people's editors save it: UTF-8, or UTF-16 with a byte order mark. */
export function readTextFile(path: string, limit: number): Promise<string> {
  return readText(chunksOf(path), path, limit);
}

/** Rule files are read for every event, and a stream would cost more than the reading. */
function* chunksOf(path: string): Generator<Buffer> {
  const file = openSync(path, "r");
  try {
    for (;;) {
      const buffer = Buffer.allocUnsafe(65_536);
      const size = readSync(file, buffer);
      if (size === 0) return;
      yield buffer.subarray(0, size);
    }
  } finally {
    closeSync(file);
  }
}

/** A file that an agent reads or writes, whatever its bytes. Undefined for anything but a regular file: a pipe could hang the reader. */
export async function readIfText(path: string): Promise<string | undefined> {
  try {
    const file = await stat(path);
    return file.isFile() && file.size <= LIMITS.text
      ? decodeText(await readFile(path), { fatal: false })
      : undefined;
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
  const bytes = Buffer.concat(chunks);
  try {
    return decodeText(bytes);
  } catch {
    const [readable = ""] = decodeText(bytes, { fatal: false }).split("\ufffd");
    throw new InputError(
      `${name} is not UTF-8 or UTF-16 text (see line ${readable.split("\n").length}). Save it as UTF-8.`,
    );
  }
}
