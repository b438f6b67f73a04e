import { readFileSync, statSync } from "node:fs";
import { access, constants } from "node:fs/promises";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { InputError, LIMITS, messageOf, tooLarge } from "../../engine/limits";
import { findsSecrets } from "../../engine/lint/file-rules";
import { isDocument } from "../../engine/review/file-change";
import type { Rule } from "../../engine/rule";
import { decodeText } from "../decode-text";
import { cannotRead, readText } from "../text-input";
import { readBlob } from "./git";
import type { FileTarget } from "./targets";

/** As much as git looks at. */
const BINARY_PROBE_BYTES = 8000;

/** A file's bytes and text. Undefined if it was only found, and has no rule or is no text. */
export async function contentOf(
  { path, named, staged }: FileTarget,
  name: string,
  rules: readonly Rule[],
): Promise<{ bytes: Buffer; text: string } | undefined> {
  const wasFound = named === undefined;
  if (wasFound && rules.length === 0) return undefined;
  // A file that is read only for secrets may be anything, such as a video or a table in Latin-1.
  const mayBeAnything = wasFound && rules.every(findsSecrets);
  if (mayBeAnything && (statSync(path, { throwIfNoEntry: false })?.size ?? 0) > LIMITS.text) return undefined;
  const bytes = staged ? readBlob(staged) : readBytes(path, name);
  if (isBinary(bytes)) {
    if (wasFound && !isDocument(path)) return undefined;
    throw new InputError(`${name} is binary, or UTF-16 with no byte order mark. Save it as UTF-8.`);
  }
  const text = mayBeAnything
    ? decodeText(bytes, { fatal: false })
    : await readText([bytes], name, LIMITS.text);
  return { bytes, text };
}

function readBytes(path: string, name: string): Buffer {
  try {
    if (statSync(path).size <= LIMITS.text) return readFileSync(path);
  } catch (error) {
    throw cannotRead(name, error);
  }
  throw tooLarge(name, LIMITS.text);
}

function isBinary(bytes: Buffer): boolean {
  return !getBOMEncoding(bytes) && bytes.subarray(0, BINARY_PROBE_BYTES).includes(0);
}

/** Replaces a file in one step, in the encoding of the bytes that it had. It keeps its mode, and a link to it. */
export async function rewrite(path: string, name: string, text: string, original: Buffer): Promise<void> {
  const encoding = getBOMEncoding(original);
  const isUtf16 = encoding === "utf-16le" || encoding === "utf-16be";
  const bytes = Buffer.from(encoding ? `\ufeff${text}` : text, isUtf16 ? "utf16le" : "utf8");
  if (!readBytes(path, name).equals(original))
    throw new InputError(`${name} was not fixed, because it changed in the meantime.`);
  const { default: writeFileAtomic } = await import("write-file-atomic");
  try {
    // Replacing a file needs no right to write to it, so a read-only one would not be spared.
    await access(path, constants.W_OK);
    await writeFileAtomic(path, encoding === "utf-16be" ? bytes.swap16() : bytes, { fsync: false });
  } catch (error) {
    throw new InputError(`Cannot write ${name}: ${messageOf(error)}.`);
  }
}
