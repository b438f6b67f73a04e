import { once } from "../once";
import { fill } from "../text/edit";
import { BREAK, MARKUP, OPAQUE } from "../text/fillers";
import type { Document } from "./document";

/** The segmenter slows down on a long text, so it is given a little at a time, cut at a space if there is one. */
const PIECE = /[^]{1,400}(?:\s|$)|[^]{1,400}/gu;

/** Most words need no segmenter, which is slow. */
const PLAIN_WORD = /(?<![^ \n])[A-Za-z]+[.,:;!?]?(?![^ \r\n])/;
const segmenter = once(() => new Intl.Segmenter(undefined, { granularity: "word" }));

/** Fixes may delete words, so a stream counts as long only this far past a limit. */
export const STREAM_MARGIN = 50;

/** The words of prose. Code does not count. Counting stops soon after `most`. */
export function countWords({ reading, identifiers }: Document, most = Infinity): number {
  const prose = fill(reading, identifiers, " ")
    .replaceAll(MARKUP, "")
    .replace(new RegExp(`[${OPAQUE}${BREAK}]+`, "g"), " ");
  const others = prose.split(PLAIN_WORD);
  let count = others.length - 1;
  for (const [piece] of others.join("").replace(/ +/g, " ").matchAll(PIECE)) {
    if (count > most) break;
    for (const { isWordLike } of segmenter().segment(piece)) if (isWordLike) count++;
  }
  return count;
}
