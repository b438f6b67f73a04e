import { existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../scripts/paths";
import { type CountedText, hasCountedTexts, readCountedTexts } from "./counted-texts";

/** Ends one topic with an explanation. The other topics still run. */
export class MissingData extends Error {}

export function countedTexts(): CountedText[] {
  const folder = process.env.BENCH_TOKENS ?? join(ROOT, "../shared/tokens");
  if (hasCountedTexts(folder)) return readCountedTexts(folder);
  throw new MissingData(`${folder} has no texts with token counts. Set BENCH_TOKENS to their folder.`);
}

export function codespellList(): string {
  const path =
    process.env.BENCH_CODESPELL ?? "/usr/lib/python3/dist-packages/codespell_lib/data/dictionary.txt";
  if (existsSync(path)) return path;
  throw new MissingData(
    `There is no ${path}. Install codespell, or set BENCH_CODESPELL to its dictionary.txt.`,
  );
}
