import { distance } from "fastest-levenshtein";
import { isCompound, isDerived } from "./coinages";
import { type Dictionary, FREQUENT_RANK, RANK_OF } from "./dictionary";
import { slipCost } from "./slips";

/** A word that a typo may have been meant as. */
export interface Correction {
  readonly word: string;
  /** How much likelier it is than that the word was meant as typed, in the units of a slip's cost. */
  readonly confidence: number;
}

/** Below this confidence, the word may well be a name or foreign. */
export const PLAIN_TYPO_CONFIDENCE = 0.4;

const LETTERS = Array.from("abcdefghijklmnopqrstuvwxyz'");
const RUN_TOGETHER =
  /^(a(?=lot|bit|few)|the|and|for|with|each|at(?=le)|as(?=we)|in(?=th|fa|ca)|of|to(?=th|be)|is|it|does|can|should|only)(.{2,})$/;

/** What counts against a candidate beside the slip itself. */
const DOUBT = { rarity: 0.1, obscurity: 0.2, otherInitial: 0.35, otherEnding: 0.2, missingSpace: 0.6 };

/** How much doubt a correction may carry. Short words, coinages and jargon are often meant as typed. */
const TOLERANCE = { base: 0.85, perLetter: 0.2, most: 3.3, derived: -0.6, compound: -0.3, unlisted: -0.4 };

/** The word that was most likely meant: a cheap slip away from a frequent word. */
export function correct(
  typed: string,
  dictionary: Dictionary,
  leastConfidence: number,
): Correction | undefined {
  const tolerance = toleranceFor(typed, dictionary);
  let best: Correction | undefined;
  for (const word of candidatesFor(typed, dictionary)) {
    const confidence = tolerance - doubtAbout(word, typed, dictionary);
    if (confidence > (best?.confidence ?? leastConfidence)) best = { word, confidence };
  }
  return best;
}

function toleranceFor(typed: string, dictionary: Dictionary): number {
  return (
    Math.min(TOLERANCE.most, TOLERANCE.base + TOLERANCE.perLetter * typed.length) +
    Math.min(
      isDerived(typed, dictionary) ? TOLERANCE.derived : 0,
      isCompound(typed, dictionary) ? TOLERANCE.compound : 0,
      dictionary.isUnlisted(typed) ? TOLERANCE.unlisted : 0,
    )
  );
}

function doubtAbout(word: string, typed: string, dictionary: Dictionary): number {
  const rank = dictionary.rankOf(word.slice(word.indexOf(" ") + 1)) ?? Infinity;
  // Two last letters that changed places are still the same ending.
  const endsAlike = word.at(-1) === typed.at(-1) || word.endsWith(typed.slice(-1) + typed.slice(-2, -1));
  return (
    (word.includes(" ") ? DOUBT.missingSpace : slipCost(word, typed)) +
    DOUBT.rarity * Math.log(rank + 50) +
    (rank === RANK_OF.obscure ? DOUBT.obscurity : 0) +
    (word[0] === typed[0] ? 0 : DOUBT.otherInitial) +
    (endsAlike ? 0 : DOUBT.otherEnding)
  );
}

function candidatesFor(typed: string, dictionary: Dictionary): Set<string> {
  const mostEdits = typed.length < 6 ? 2 : typed.length < 10 ? 3 : 4;
  const further = [-3, -2, -1, 0, 1, 2, 3].flatMap((longer) =>
    dictionary
      .wordsOf(typed.charAt(0), typed.length + longer)
      .filter((word) => distance(typed, word) <= mostEdits),
  );
  const candidates = new Set([...oneEditFrom(typed).filter((word) => dictionary.has(word)), ...further]);
  const [, first = "", second = ""] = RUN_TOGETHER.exec(typed) ?? [];
  const isSplit = (dictionary.rankOf(second) ?? Infinity) < FREQUENT_RANK;
  return isSplit ? candidates.add(`${first} ${second}`) : candidates;
}

function oneEditFrom(word: string): string[] {
  const edited: string[] = [];
  for (let i = 0; i <= word.length; i++) {
    const [head, tail] = [word.slice(0, i), word.slice(i)];
    edited.push(head + tail.slice(1), head + tail.charAt(1) + tail.charAt(0) + tail.slice(2));
    for (const letter of LETTERS) edited.push(head + letter + tail, head + letter + tail.slice(1));
  }
  return edited;
}
