// Whether a text is cut at a place depends only on the characters near it, so an edit moves no distant cut.

/** Two characters that `o200k_base` never joins, so that a cut between them changes no token. */
const SEAM = /[\p{L}\p{M}](?!')[\s\p{N}\p{P}]|\p{N}[\s\p{P}]/u;
const HASHED_CHARACTERS = 8;
const SHORTEST_RUN_CUT = 24;

/** A character bears on cuts at most this far after it, and on the one just before it. */
export const CUT_REACH = HASHED_CHARACTERS + SHORTEST_RUN_CUT;

/**
 * The cuts from `start` up to `end`: about one seam in eight, picked by a hash of what precedes it.
 * A run with no seam, such as a page of Chinese, is cut too, because the tokenizer is slow on a long one.
 */
export function cutsBetween(text: string, start: number, end: number): number[] {
  const cuts: number[] = [];
  let recent = 0;
  let lastRarePick = -Infinity;
  for (let at = Math.max(1, start - CUT_REACH); at < Math.min(end, text.length); at++) {
    recent = ((recent << (32 / HASHED_CHARACTERS)) + text.charCodeAt(at - 1)) | 0;
    const hash = Math.imul(recent, 0x9e3779b1) >>> 27;
    if (hash >= 4) continue;
    // Picks that crowd each other mean a repeating pattern, which they would cut to shreds.
    const mayCutRun = hash === 0 && at - lastRarePick > SHORTEST_RUN_CUT;
    if (hash === 0) lastRarePick = at;
    if (at >= start && (isSeam(text, at) || (mayCutRun && isInLongRun(text, at)))) cuts.push(at);
  }
  return cuts;
}

function isSeam(text: string, at: number): boolean {
  return SEAM.test(text.slice(at - 1, at + 1));
}

function isInLongRun(text: string, at: number): boolean {
  const splitsPair = /[\udc00-\udfff]/.test(text.charAt(at));
  return at >= SHORTEST_RUN_CUT && !splitsPair && !SEAM.test(text.slice(at - SHORTEST_RUN_CUT, at));
}
