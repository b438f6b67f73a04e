import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import vocabulary from "gpt-tokenizer/bpeRanks/o200k_base";
import { ROOT } from "../paths";

const SOURCES = {
  "@cspell/dict-en_us": ["en_US.trie.gz"],
  "@cspell/dict-en-gb-mit": ["en_GB.trie.gz"],
  "@cspell/dict-software-terms": [
    "dict/softwareTerms.txt.gz",
    "dict/software-tools.txt",
    "dict/computing-acronyms.txt",
    "dict/networkingTerms.txt",
    "dict/webServices.txt",
  ],
};

export const DICTIONARY_PACKAGES = Object.keys(SOURCES);

async function wordsIn(path: string): Promise<string[]> {
  const { decodeTrie } = await import("cspell-trie-lib"); // It is an ES module only.
  const text = (path.endsWith(".gz") ? gunzipSync(readFileSync(path)) : readFileSync(path)).toString();
  return path.includes(".trie") ? [...decodeTrie(text).words()] : text.split(/\r?\n/);
}

/** The word list in the form that `Dictionary` reads. A word's place in the tokenizer stands for its frequency. */
export async function buildDictionary(): Promise<Buffer> {
  const paths = Object.entries(SOURCES).flatMap(([name, files]) =>
    files.map((file) => join(ROOT, "node_modules", name, file)),
  );
  const listed = (await Promise.all(paths.map(wordsIn))).flat();
  const words = new Set(
    listed.filter((word) => /^[A-Za-z][A-Za-z']*$/.test(word)).map((word) => word.toLowerCase()),
  );
  const tokens = vocabulary.flatMap((token) =>
    typeof token === "string" && token.startsWith(" ") ? [token.slice(1)] : [],
  );
  const common = new Set(tokens.filter((word) => words.has(word)));
  const isPossessive = (word: string): boolean => word.endsWith("'s") && words.has(word.slice(0, -2));
  const rare = [...words].filter((word) => !common.has(word) && !isPossessive(word)).sort();
  return gzipSync(`${[...common].join("\n")}\n\n${rare.join("\n")}`);
}
