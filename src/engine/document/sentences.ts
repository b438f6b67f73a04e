import { BREAK, MARKUP, OPAQUE } from "../text/fillers";
import { type Range, slice } from "../text/range";
import type { Document } from "./document";

/** One sentence of a document's prose. */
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
  if (!/[^ -~]| {2}/.test(reading)) return reading.trim();
  return reading
    .replaceAll(MARKUP, "")
    .replace(OPAQUE_RUN, OPAQUE)
    .replaceAll("’", "'")
    .replace(/\s+/g, " ")
    .trim();
}

const cache = new WeakMap<Document, Sentence[]>();

/** The sentences that have words. A block of code has none. */
export function sentencesOf(document: Document): Sentence[] {
  const sentences = cache.get(document) ?? document.blocks.flatMap((block) => sentencesIn(block, document));
  cache.set(document, sentences);
  return sentences;
}

function sentencesIn(block: Range, { reading }: Document): Sentence[] {
  const sentences: Sentence[] = [];
  const whole = slice(reading, block);
  SENTENCE.lastIndex = 0;
  for (let match; (match = SENTENCE.exec(whole));) {
    const [start, text] = [block.start + match.index, readable(match[0])];
    if (/[a-z]/.test(text) || /\p{L}/u.test(text))
      sentences.push({ start, end: start + match[0].length, text, block });
  }
  return sentences;
}
