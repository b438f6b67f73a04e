import type { Document } from "../../document/document";
import { deleteWords } from "../../document/rewording";
import type { Sentence } from "../../document/sentences";
import { MARKUP } from "../../text/fillers";
import { quote } from "../../text/quote";
import { type Range, rangeOf, slice } from "../../text/range";
import type { Hit } from "../check";
import { APOLOGY, CHEER, EAGER_YES, PRAISE, PRAISE_BEFORE_FACT, STRONG_AGREEMENT } from "./phrases";

const ENDS_SENTENCE = new RegExp(`^${MARKUP}*[.!…]+(?![\\p{L}\\p{N}])|^${MARKUP}*[ \\t]*(?:$|[\\r\\n])`, "u");
const DASH = new RegExp(
  `^${MARKUP}*(?:\\s*[—–]| --?(?= ))\\s*(?!\\s|(?:and|but|or|though|because|which|especially|as|for|if)\\b)`,
  "i",
);
/** A clause follows the comma. In "Good, fast and cheap", one does not. */
const COMMA_AND_CLAUSE =
  /^, (?:I|we|you|it|that|this|these|those|there|here|they|the|an?|my|your|now|let|all|both|no|everything|nothing|thanks|sorry|so|already|on|\d+|\w+ing on|\ufffc+|(?:\w+ ){0,2}\w+ed(?=[.!])|(?:\w+ ){1,2}(?:is|are) (?:now|up|\w+(?:ed|ing|lt)))(?![\p{L}-])/iu;
const TRAILING_EMOJI = /^[.!]+(?: ?\p{Extended_Pictographic}\ufe0f?)+(?=[ \t]*(?:$|[\r\n]))/u;

/** The words of praise or cheer that open a sentence. A cheer counts only as the first words of a reply. */
export function praiseIn(document: Document, sentence: Sentence, isFirst: boolean): Range | undefined {
  const patterns = isFirst ? [PRAISE, CHEER, EAGER_YES] : [PRAISE];
  const alone = patterns.map((pattern) => standingAlone(document, sentence, pattern)).find(Boolean);
  const beforeFact = opening(document, sentence, PRAISE_BEFORE_FACT);
  return alone ?? (beforeFact && { ...beforeFact, end: beforeFact.end - 1 });
}

export function apologyIn(document: Document, sentence: Sentence): Range | undefined {
  const words = opening(document, sentence, APOLOGY);
  // In "I'm sorry, but I can't", the "but" belongs to the apology.
  return words && document.reading.startsWith(", but I", words.end)
    ? { ...words, end: words.end + ", but".length }
    : standingAlone(document, sentence, APOLOGY);
}

export function intensifierIn(document: Document, sentence: Sentence): Range | undefined {
  const match = STRONG_AGREEMENT.exec(slice(document.reading, sentence).replaceAll("’", "'"));
  return match ? rangeOf(match, sentence.start) : undefined;
}

export function deletion(document: Document, words: Range): Hit {
  return {
    ...words,
    message: `Delete ${quote(slice(document.source, words))}.`,
    edits: deleteWords(document, words),
  };
}

function opening({ reading }: Document, { start, block }: Sentence, pattern: RegExp): Range | undefined {
  let at = start;
  while (reading[at] === MARKUP) at++;
  const match = pattern.exec(reading.slice(at, Math.min(block.end, at + 300)).replaceAll("’", "'"));
  return match ? rangeOf(match, at) : undefined;
}

/** A phrase that is a sentence or a clause of its own, so that the rest does not need it. */
function standingAlone(document: Document, sentence: Sentence, pattern: RegExp): Range | undefined {
  const words = opening(document, sentence, pattern);
  if (!words) return undefined;
  const rest = document.reading.slice(words.end, Math.min(sentence.block.end, words.end + 80));
  const [emoji] = TRAILING_EMOJI.exec(rest) ?? [];
  if (emoji) return { ...words, end: words.end + emoji.length };
  return [ENDS_SENTENCE, DASH, COMMA_AND_CLAUSE].some((end) => end.test(rest)) ? words : undefined;
}
