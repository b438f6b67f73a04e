import type { Correction } from "./correction";
import { type Dictionary, FREQUENT_RANK, type Variant } from "./dictionary";
import { ENGLISH_WORDS, FOREIGN_WORDS, SHARED_WORDS } from "../engine/text/function-words";
import { knownCorrection } from "./sounds";

/** Other languages borrow English nouns and verbs, so those say less than "the" does. */
const EVIDENCE = {
  englishWord: 2,
  sharedWord: 0.5,
  frequentWord: 0.6,
  foreignWord: -2,
  unlistedWord: -1,
  beyondRepair: -1,
  doubtfulTypo: -0.6,
  /** "wat" is how some spell "what", and also Dutch. */
  foreignOrMisspelt: -0.3,
};

/** How sure the correction of an unknown word is. */
const CONFIDENCE = { beyondRepair: 0.3, doubtful: 0.7 };

/** What a language tag asks for. English of another region, or of none, accepts both spellings. */
export function spellingFor(language = "en"): Variant | "either" | "none" {
  const [primary, ...subtags] = language.toLowerCase().split(/[-_]/);
  if (primary !== "en") return "none";
  return subtags.includes("us") ? "en-US" : subtags.includes("gb") ? "en-GB" : "either";
}

/** Tells English with typos from another language. Correcting is slow, so it is asked for only in doubt. */
export function isEnglish(
  words: readonly string[],
  unknown: readonly string[],
  dictionary: Dictionary,
  correct: (word: string) => Correction | undefined,
): boolean {
  let balance = words.reduce((sum, word) => sum + evidenceIn(word, dictionary), 0);
  if (balance + EVIDENCE.beyondRepair * unknown.length >= 0) return true;
  for (const word of unknown) {
    if (balance < 0) break;
    const confidence = correct(word)?.confidence ?? 0;
    if (confidence < CONFIDENCE.beyondRepair) balance += EVIDENCE.beyondRepair;
    else if (confidence < CONFIDENCE.doubtful) balance += EVIDENCE.doubtfulTypo;
  }
  return balance >= 0;
}

function evidenceIn(word: string, dictionary: Dictionary): number {
  if (ENGLISH_WORDS.has(word)) return EVIDENCE.englishWord;
  if (SHARED_WORDS.has(word)) return EVIDENCE.sharedWord;
  const meant = knownCorrection(word);
  if (meant)
    return FOREIGN_WORDS.has(word) || dictionary.isUnlisted(word)
      ? EVIDENCE.foreignOrMisspelt
      : evidenceIn(meant, dictionary) / 2;
  const isElided = /^(?:[cdjlmnst]|qu)'../.test(word);
  const isAccented = /(?![a-z])\p{sc=Latin}|\p{M}/u.test(word);
  if (FOREIGN_WORDS.has(word) || isElided || isAccented) return EVIDENCE.foreignWord;
  if (word.length < 3) return 0;
  if (dictionary.isUnlisted(word)) return EVIDENCE.unlistedWord;
  return (dictionary.rankOf(word) ?? Infinity) < FREQUENT_RANK ? EVIDENCE.frequentWord : 0;
}
