import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import vocabulary from "gpt-tokenizer/bpeRanks/o200k_base";
import { DEVELOPER_WORDS, PROMPT_WORDS } from "../../src/assist/developer-words";
import { type Section, SECTIONS } from "../../src/assist/dictionary";
import { respellings } from "../../src/engine/checks/spelling/variants";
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

const RANK_OF_PROMPT_WORDS = 150;

/** Misspelt so often that the tokenizer has them, which would make them pass for jargon. */
const NOTORIOUS = new Set(
  `teh alot wich thier untill recieve recieved seperate definately occured lenght adress sucess reponse becuase
  dont doesnt didnt isnt wasnt couldnt wouldnt shouldnt havent thats whats youre`.split(/\s+/),
);

async function wordsIn(path: string): Promise<string[]> {
  const { decodeTrie } = await import("cspell-trie-lib"); // It is an ES module only.
  const text = (path.endsWith(".gz") ? gunzipSync(readFileSync(path)) : readFileSync(path)).toString();
  return path.includes(".trie") ? [...decodeTrie(text).words()] : text.split(/\r?\n/);
}

async function wordsOf(name: keyof typeof SOURCES): Promise<string[]> {
  const lists = await Promise.all(
    SOURCES[name].map((file) => wordsIn(join(ROOT, "node_modules", name, file))),
  );
  return lists.flat().filter((word) => /^[A-Za-z][A-Za-z']*$/.test(word) && !word.endsWith("'s"));
}

/** The whole words among the tokenizer's tokens. A word's place there stands for its frequency. */
function wordsByFrequency(): string[] {
  return vocabulary.flatMap((token) =>
    typeof token === "string" && /^ [a-z][a-z']*$/.test(token) ? [token.slice(1)] : [],
  );
}

function isInflectionOf(stems: ReadonlySet<string>, word: string): boolean {
  const stem = word.replace(/(?:e?s|ed|ing|ly|er|ers|ion|ions|able|ally)$/, "");
  const spellings = [stem, `${stem}e`, stem.replace(/i$/, "y"), stem.replace(/(.)\1$/, "$1")];
  return stem.length > 3 && spellings.some((spelling) => stems.has(spelling));
}

function linesOf(pairs: Record<string, string>): string[] {
  return Object.entries(pairs).map((pair) => pair.join(" "));
}

/** The word lists in the form that `Dictionary` reads. */
export async function buildDictionary(): Promise<Buffer> {
  const us = await wordsOf("@cspell/dict-en_us");
  const uk = await wordsOf("@cspell/dict-en-gb-mit");
  const software = await wordsOf("@cspell/dict-software-terms");
  const withoutNames = (list: string[]): Set<string> => new Set(list.filter((word) => /^[a-z]/.test(word)));
  const [american, british] = [withoutNames(us), withoutNames(uk)];
  const jargon = new Set([...software, ...DEVELOPER_WORDS].map((word) => word.toLowerCase()));
  const words = new Set([...us, ...uk, ...jargon].map((word) => word.toLowerCase()).sort());

  const frequent = wordsByFrequency();
  // A name such as "Chang" is no likely correction, however frequent its letters are.
  const listed = frequent.filter((word) => american.has(word) || british.has(word) || jargon.has(word));
  const common = new Set([...listed.slice(0, RANK_OF_PROMPT_WORDS), ...PROMPT_WORDS, ...listed]);
  const tokens = new Set(frequent);
  const sections: Record<Section, string[]> = {
    common: [...common],
    inflected: [],
    rare: [],
    obscure: [],
    unlisted: frequent.filter((word) => word.length > 2 && !words.has(word) && !NOTORIOUS.has(word)).sort(),
    "en-US": linesOf(respellings("us")),
    "en-GB": linesOf(respellings("uk")),
  };
  for (const word of words) {
    if (common.has(word)) continue;
    const isAgreed = (american.has(word) && british.has(word)) || jargon.has(word);
    const isLikely = jargon.has(word) || isInflectionOf(common, word) || tokens.has(word);
    sections[isAgreed && isLikely ? "inflected" : isAgreed || isLikely ? "rare" : "obscure"].push(word);
  }
  return gzipSync(SECTIONS.map((name) => sections[name].join("\n")).join("\n\n"));
}
