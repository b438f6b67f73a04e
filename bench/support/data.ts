import { existsSync } from "node:fs";
import { type CountedText, hasCountedTexts, readCountedTexts } from "./counted-texts";

/** Ends one topic with an explanation. The other topics still run. */
export class MissingData extends Error {}

export function countedTexts(): CountedText[] {
  const folder = process.env.BENCH_TOKENS;
  if (folder && hasCountedTexts(folder)) return readCountedTexts(folder);
  throw new MissingData("Set BENCH_TOKENS to a folder of texts with token counts.");
}

export function codespellList(): string {
  const path =
    process.env.BENCH_CODESPELL ?? "/usr/lib/python3/dist-packages/codespell_lib/data/dictionary.txt";
  if (existsSync(path)) return path;
  throw new MissingData(
    `There is no ${path}. Install codespell, or set BENCH_CODESPELL to its dictionary.txt.`,
  );
}
