import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { ModelFamily } from "../../src/assist/tokens";

export const FAMILIES: readonly ModelFamily[] = ["current", "legacy"];

/** A text with its number of Claude tokens in each family. */
export interface CountedText extends Readonly<Record<ModelFamily, number>> {
  readonly kind: "code" | "language" | "prose" | "markdown" | "source" | "config";
  readonly text: string;
  /** For a language, such as "cmn_hans". */
  readonly id?: string;
  readonly speakers?: number;
}

const FILES = ["code.jsonl.gz", "languages.jsonl.gz", "docs.jsonl.gz"];

export function hasCountedTexts(folder: string): boolean {
  return FILES.every((file) => existsSync(join(folder, file)));
}

export function readCountedTexts(folder: string): CountedText[] {
  return FILES.flatMap((file) =>
    gunzipSync(readFileSync(join(folder, file)))
      .toString()
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line) as CountedText),
  );
}
