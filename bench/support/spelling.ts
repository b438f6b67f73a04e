import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { DIST } from "../../scripts/paths";
import { Dictionary } from "../../src/assist/dictionary";
import { MissingData } from "./data";
import { hashOf } from "./figures";

export const DICTIONARY_FILE = join(DIST, "dictionary.txt.gz");

export function loadDictionary(): Dictionary {
  if (!existsSync(DICTIONARY_FILE)) throw new MissingData("The dictionary is not built. Run npm run build.");
  return new Dictionary(gunzipSync(readFileSync(DICTIONARY_FILE)).toString());
}

/** Half of all data is for tuning, with BENCH_HALF=tuning. The other half is only ever reported on. */
export function isInChosenHalf(key: string): boolean {
  return hashOf(`half ${key}`) % 2 === (process.env.BENCH_HALF === "tuning" ? 0 : 1);
}

export function sampleOf<Item>(items: readonly Item[], size: number, keyOf: (item: Item) => string): Item[] {
  return items
    .filter((item) => isInChosenHalf(keyOf(item)))
    .map((item) => ({ item, order: hashOf(keyOf(item)) }))
    .sort((a, b) => a.order - b.order)
    .slice(0, size)
    .map(({ item }) => item);
}
