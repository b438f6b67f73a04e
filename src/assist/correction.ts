import { candidatesFor } from "./candidates";
import { isCompound, isDerived, isNameLike } from "./coinages";
import { type Dictionary, RANK_OF } from "./dictionary";
import { slipCost } from "./slips";
import { knownCorrection } from "./sounds";

/** A word that a typo may have been meant as. */
export interface Correction {
  readonly word: string;
  /** The chance that it was meant, and not another word or the one that was typed. */
  readonly confidence: number;
}

/** Below this confidence, the word may well be a name or foreign. */
export const PLAIN_TYPO_CONFIDENCE = 0.85;

// The weights are log odds, as are the costs of slips. They were fitted to misspellings and to package names.

/** That an unknown word is a typo at all. Short words, coinages and jargon are often meant as typed. */
const TYPO = {
  base: 7.5,
  perLetter: 1.19,
  derived: -1.6,
  compound: -1,
  unlisted: -1,
  nameLike: -1.7,
  endsInVowel: -0.5,
};
/** Against one candidate, beside its slips. */
const DOUBT = {
  rarity: 1.06,
  obscure: 0.9,
  otherInitial: 1.3,
  otherEnding: 1.2,
  extraAtEdge: 1.8,
  missingSpace: 7.5,
  unfinished: -0.4,
};
/** Each further slip counts against a short word, by how short it is. */
const SHORT = { letters: 9, perFurtherSlip: 0.48 };
const MOST_LETTERS_COUNTED = 12;

/** The word that was most likely meant: a cheap slip away from a frequent word. */
export function correct(typed: string, dictionary: Dictionary): Correction | undefined {
  const known = knownCorrection(typed);
  if (known) return { word: known, confidence: 1 };
  const typoOdds = oddsOfTypo(typed, dictionary);
  let best = { word: typed, odds: 0 };
  let total = 1;
  for (const [word, rank] of candidatesFor(typed, dictionary)) {
    const odds = Math.exp(typoOdds - doubtAbout(word, rank, typed));
    total += odds;
    if (odds > best.odds) best = { word, odds };
  }
  return best.odds > 0 ? { word: best.word, confidence: best.odds / total } : undefined;
}

function oddsOfTypo(typed: string, dictionary: Dictionary): number {
  return (
    TYPO.base +
    TYPO.perLetter * Math.min(typed.length, MOST_LETTERS_COUNTED) +
    (isDerived(typed, dictionary) ? TYPO.derived : 0) +
    (isCompound(typed, dictionary) ? TYPO.compound : 0) +
    (dictionary.isUnlisted(typed) ? TYPO.unlisted : 0) +
    (isNameLike(typed) ? TYPO.nameLike : 0) +
    (/[aiou]$/.test(typed) ? TYPO.endsInVowel : 0)
  );
}

function doubtAbout(word: string, rank: number, typed: string): number {
  const perSlip = SHORT.perFurtherSlip * Math.max(0, SHORT.letters - typed.length);
  // Two last letters that changed places are still the same ending.
  const endsAlike = word.at(-1) === typed.at(-1) || word.endsWith(typed.slice(-1) + typed.slice(-2, -1));
  return (
    (word.includes(" ") ? DOUBT.missingSpace : slipCost(word, typed, perSlip) - perSlip) +
    DOUBT.rarity * Math.log(Math.min(rank, RANK_OF.rare) + 50) +
    (rank === RANK_OF.obscure ? DOUBT.obscure : 0) +
    (word[0] === typed[0] ? 0 : DOUBT.otherInitial) +
    (endsAlike ? 0 : DOUBT.otherEnding) +
    (typed.startsWith(word) || typed.endsWith(word) ? DOUBT.extraAtEdge : 0) +
    (word.slice(0, -1) === typed ? DOUBT.unfinished : 0)
  );
}
