import { BREAK, MARKUP, OPAQUE } from "./fillers";
import type { Passage } from "./passage";
import { type Range, rangeOf, slice } from "./range";

export interface Sentence extends Range {
  /** Its words on one line, with straight apostrophes, no markup, and one `OPAQUE` for each piece of code. */
  readonly text: string;
  readonly block: Range;
}

const NOT_ABBREVIATED = String.raw`(?<!\b(?:e\.g|i\.e|vs|etc|cf|approx|al))`;
const SENTENCE = new RegExp(
  String.raw`[^\s${BREAK}][^${BREAK}]*?(?:${NOT_ABBREVIATED}[.!?][)"”${MARKUP}]*(?=\s)|[。！？]|(?=${BREAK})|$)`,
  "g",
);
const OPAQUE_RUN = new RegExp(`${OPAQUE}+`, "g");

function readable(reading: string): string {
  return reading
    .replaceAll(MARKUP, "")
    .replace(OPAQUE_RUN, OPAQUE)
    .replaceAll("’", "'")
    .replace(/\s+/g, " ")
    .trim();
}

const cache = new WeakMap<Passage, Sentence[]>();

/** The sentences that have words. A block of code has none. */
export function sentencesOf(passage: Passage): Sentence[] {
  const sentences =
    cache.get(passage) ??
    passage.blocks.flatMap((block) =>
      Array.from(slice(passage.reading, block).matchAll(SENTENCE), (match) => ({
        ...rangeOf(match, block.start),
        text: readable(match[0]),
        block,
      })).filter(({ text }) => /\p{L}/u.test(text)),
    );
  cache.set(passage, sentences);
  return sentences;
}
