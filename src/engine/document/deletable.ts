import { type Range, slice } from "../text/range";
import { plainForm } from "../text/tokens";
import type { Document } from "./document";
import { startsSentence, wordsAround } from "./surroundings";

// Whether English stays sound without a phrase. It goes by the words on each side, and says no when in doubt.

const ARTICLE = "an?|the|my|your|our|its|their|any|some|every|each|no";
const PREPOSITION = "in|on|at|of|for|with|to|from|by|as|into|about|than";
const COPULA = String.raw`is|are|was|were|be|been|being|\w+'(?:s|re|m)|seems?|looks?|remains?|becomes?`;
const DEGREE = "more|most|less|least|very|so|too|quite|fully|highly|extremely|not|how";

const endsWith = (words: string): RegExp => new RegExp(`(?<![\\w'])(?:${words})\\s+$`, "i");
const AFTER_ARTICLE = endsWith(ARTICLE);
const NEEDS_A_SEQUEL = endsWith(
  `${ARTICLE}|${PREPOSITION}|(?:${COPULA})(?: (?:now|also|still|all|already))?`,
);
const NEEDS_THE_PHRASE = endsWith(`${DEGREE}|and|or|both|either|\\w+,`);
const ENDS_A_PHRASE = new RegExp(
  `^\\s*(?:$|[.,;:!?)—]|(?:and|or|but|enough|${PREPOSITION}|${COPULA})\\b)`,
  "i",
);
const STARTS_A_CLAUSE = /(?:[,;:(—–]|\b(?:and|but|so|though|although|also))\s*$/i;
const STARTS_WITH_PREPOSITION = new RegExp(`^\\s*(?:${PREPOSITION})\\b[^,]*?(?:[.!?]|$)(?!\\S)`, "i");
const JOINS_THE_NEXT = /^(?:,| and| but)\s+(?!(?:an?|the|it|this|that|so|then)\b)(?=[\p{L}-]+,? \p{L})/u;

/** Adverbs and asides, which no sentence needs. */
const OPTIONAL =
  /ly$|^(?:just|very|quite|rather|indeed|also|even|perhaps|maybe|please|however|moreover|furthermore|well|so|now|like)$|^(?:of|in|at|as|to|for|needless|kind|sort|you know|I mean)\b/i;

/** What to delete so that a phrase goes and its sentence stays sound. Undefined if that cannot be done. */
export function deletableRange(document: Document, range: Range): Range | undefined {
  const phrase = plainForm(slice(document.reading, range));
  const [earlier, later] = wordsAround(document, range.start, range.end);
  if (!/[a-z]/i.test(phrase) || OPTIONAL.test(phrase)) return range;

  const opensClause = startsSentence(document, range.start) || STARTS_A_CLAUSE.test(earlier);
  // In "it's worth noting that in the changelog", "that" is a thing, and no clause follows.
  if (/ that$/i.test(phrase))
    return opensClause && /^\s+\S/.test(later) && !STARTS_WITH_PREPOSITION.test(later) ? range : undefined;
  if (opensClause && /^\s*(?:$|[,.;:!?)—])/.test(later) && !/\b(?:and|or)\s+$/.test(earlier)) return range;

  // One of several adjectives goes with its comma or its "and".
  const [joint] = JOINS_THE_NEXT.exec(document.reading.slice(range.end, range.end + 80)) ?? [];
  if (joint && AFTER_ARTICLE.test(earlier))
    return { start: range.start, end: range.end + joint.trimEnd().length };
  if (NEEDS_THE_PHRASE.test(earlier) || /^\s+(?:and|or|enough)\b/.test(later)) return undefined;
  const leavesNothing = NEEDS_A_SEQUEL.test(earlier) || startsSentence(document, range.start);
  return leavesNothing && ENDS_A_PHRASE.test(later) ? undefined : range;
}
