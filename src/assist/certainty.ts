import { looksCoined } from "./coinages";
import { type Correction, PLAIN_TYPO_CONFIDENCE } from "./correction";
import { type Dictionary, FREQUENT_RANK, RANK_OF } from "./dictionary";

// How sure a correction has to be before it is offered. A wrong one costs more than a missing one.

/** What surrounds a word. */
export interface Setting {
  /** The text just before it, in lower case. */
  readonly before: string;
  /** And just after it. */
  readonly after: string;
  readonly isRepeated: boolean;
  /** Its paragraph is full of typos, so one more is likelier than a name. */
  readonly isAmongTypos: boolean;
}

/** By the word's length. Most names and abbreviations are short. */
const LEAST_CONFIDENCE = [1, 1, 1, 0.7, 0.55, 0.45, 0.4, 0.2, 0.1, 0.1, 0.05];
/** Nor is a short word likely to be meant as a rare one. */
const RAREST_RANK = [0, 0, 0, 3000, 12_000, 25_000, RANK_OF.inflected];
const LEAST = { amongTypos: 0.15, ofCoinage: 0.45 };
/** A longer word is seldom a name, even if it looks coined. */
const LONGEST_NAME = 8;

/** A name of a tool, a service or a thing in the code follows these. */
const INTRODUCES_NAME =
  /\b(?:use|uses|using|with|via|on|install|installed|installing|try|called|named|(?:switch|migrate|move|deploy|connect)\w* (?:it )?(?:to|from)|instead of|vs) $/;
/** And it comes before these. */
const FOLLOWS_NAME =
  /^ (?:integration|api|sdk|cli|plugin|package|library|crate|gem|app|account|client|db|cluster|dashboard|webhook|docs)s?\b/;
const RANK_OF_EVERYDAY_WORDS = 1000;
/** Without a vowel, a short word is an abbreviation. */
const ABBREVIATION = /^[^aeiouy]{3,5}$/;

export function isCertainEnough(
  typed: string,
  { word, confidence }: Correction,
  setting: Setting,
  dictionary: Dictionary,
): boolean {
  if (confidence === 1) return true;
  const rank = dictionary.rankOf(word) ?? 0;
  const isCoined = looksCoined(typed, dictionary);
  const isHyphenated = /\p{L}-$/u.test(setting.before) || setting.after.startsWith("-");
  const isShort = typed.length <= LONGEST_NAME;
  if (rank > (RAREST_RANK[typed.length] ?? Infinity)) return false;
  if (isCoined && confidence < LEAST.ofCoinage) return false;
  // Such as "autocat", which is no slip for "autocrat".
  if (isShort && isCoined && rank > RANK_OF.inflected) return false;

  const mayBeName =
    setting.isRepeated ||
    ABBREVIATION.test(typed) ||
    (isHyphenated && (typed.length <= 4 || (isShort && isCoined))) ||
    ((INTRODUCES_NAME.test(setting.before) || FOLLOWS_NAME.test(setting.after)) &&
      rank > RANK_OF_EVERYDAY_WORDS);
  if (FOLLOWS_NAME.test(setting.after) && rank > FREQUENT_RANK) return false;
  if (mayBeName) return confidence >= PLAIN_TYPO_CONFIDENCE;
  const least = LEAST_CONFIDENCE[Math.min(typed.length, LEAST_CONFIDENCE.length - 1)] ?? 1;
  return (
    confidence >=
    (setting.isAmongTypos && rank < RANK_OF.inflected ? Math.min(least, LEAST.amongTypos) : least)
  );
}
