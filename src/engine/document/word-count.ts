import { fill } from "../text/edit";
import { BREAK, MARKUP, OPAQUE } from "../text/fillers";
import type { Document } from "./document";

/** The segmenter slows down on a long text, so it is given a little at a time, cut at a space if there is one. */
const PIECE = /[^]{1,400}(?:\s|$)|[^]{1,400}/gu;

/** Fixes may delete words, so a stream counts as long only this far past a limit. */
export const STREAM_MARGIN = 50;

/** The words of prose. Code does not count. Counting stops soon after `most`. */
export function countWords({ reading, identifiers }: Document, most = Infinity): number {
  const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });
  const prose = fill(reading, identifiers, " ")
    .replaceAll(MARKUP, "")
    .replace(new RegExp(`[${OPAQUE}${BREAK}]+`, "g"), " ");
  let count = 0;
  for (const [piece] of prose.matchAll(PIECE)) {
    for (const { isWordLike } of segmenter.segment(piece)) if (isWordLike) count++;
    if (count > most) break;
  }
  return count;
}
