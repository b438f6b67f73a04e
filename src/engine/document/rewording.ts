import type { Edit } from "../text/edit";
import { BREAK, MARKUP, OPAQUE } from "../text/fillers";
import { capitalise, isCapitalised } from "../text/letter-case";
import { contains, overlapping, type Range, slice } from "../text/range";
import { agreeArticle } from "./articles";
import type { Document } from "./document";
import type { Mark } from "./nodes";
import { after, before, CONTEXT, startsSentence } from "./surroundings";

// Edits that replace or delete words and leave the sentence, and its Markdown, well formed.

const NEXT_WORD = new RegExp(`^([\\s${MARKUP}]*)([\\p{L}\\p{N}]+)`, "u");
const SPACE_AFTER_TEXT = new RegExp(`(?<=[^\\s${BREAK}]) +$`);
const BLOCK_END = new RegExp(`^[ \\t${MARKUP}]*(?:$|[${BREAK}\\r\\n])`);

const lengthOf = (pattern: RegExp, text: string): number => pattern.exec(text)?.[0].length ?? 0;

export function replaceWords(document: Document, range: Range, text: string): Edit[] {
  // A dash that becomes ", " must take the spaces around it along.
  const start = range.start - (/^[\s,.;:]/.test(text) ? lengthOf(/ +$/, before(document, range.start)) : 0);
  const end = range.end + (text.endsWith(" ") ? lengthOf(/^ +/, after(document, range.end)) : 0);
  return [...agreeArticle(document, start, text), ...keepMarkup(document, { start, end }, text)];
}

export function deleteWords(document: Document, words: Range): Edit[] {
  const phrase = withWrappers(document, words);
  const opensSentence = startsSentence(document, phrase.start);
  const range = opensSentence ? sentenceOpening(document, phrase) : withSeparator(document, phrase);
  const removal = keepMarkup(document, withEmptyBlock(document, range), "");

  const [, gap = "", word] = NEXT_WORD.exec(after(document, range.end)) ?? [];
  if (!word) return removal;
  if (!opensSentence) return [...agreeArticle(document, range.start, word, gap), ...removal];
  const next = { start: range.end + gap.length, end: range.end + gap.length + word.length };
  const needsCapital =
    isCapitalised(slice(document.reading, words)) && overlapping(document.identifiers, next).length === 0;
  return needsCapital ? [...removal, { ...next, text: capitalise(word) }] : removal;
}

/** Deletes a whole sentence with the space beside it, and its block if nothing else is in that. */
export function deleteSentence(document: Document, sentence: Range): Edit[] {
  const range = sentenceOpening(document, withWrappers(document, sentence));
  return keepMarkup(document, withEmptyBlock(document, range), "");
}

/** Replaces a range that may hold one half of a `**` pair or of a link, so that every pair stays whole. */
function keepMarkup(document: Document, range: Range, text: string): Edit[] {
  const kept = overlapping(document.marks, range).filter(
    (mark) => !contains(range, mark.partner) || (mark.kind === "link" && text !== ""),
  );
  const openers = kept.filter((mark) => mark.start < mark.partner.start);
  const closers = kept.filter((mark) => mark.start > mark.partner.start);
  const written = (marks: readonly Mark[]): string =>
    marks.map((mark) => slice(document.source, mark)).join("");

  if (text === "") {
    // A closing mark cannot follow a space, so it moves to the end of the words that remain.
    const space = closers.length > 0 ? (/\s*$/.exec(before(document, range.start))?.[0] ?? "") : "";
    return [
      { ...range, start: range.start - space.length, text: written(closers) + space + written(openers) },
    ];
  }
  // One wrapper ends and another begins inside the phrase. They cannot both hold it, so the first does.
  const firstEnd = closers.find((mark) => mark.partner.start < range.start);
  const dropped = firstEnd ? openers.filter((mark) => mark.partner.start >= range.end) : [];
  const remaining = openers.filter((mark) => !dropped.includes(mark));
  return [
    { ...range, text: written(remaining) + text + written(closers) },
    ...dropped.toReversed().map(({ partner }) => ({ ...partner, text: "" })),
  ];
}

/** Grows a range over the emphasis, link or brackets that hold nothing else. */
function withWrappers(document: Document, range: Range): Range {
  const { start, end } = range;
  const [opener] = overlapping(document.marks, { start: start - 1, end: start });
  const [closer] = overlapping(document.marks, { start: end, end: end + 1 });
  if (opener && opener.partner.start >= start && opener.partner.start <= end) {
    return withWrappers(document, { start: opener.start, end: Math.max(end, opener.partner.end) });
  }
  if (closer && contains(range, closer.partner)) return withWrappers(document, { start, end: closer.end });
  const isBracketed = document.reading[start - 1] === "(" && document.reading[end] === ")";
  return isBracketed ? withWrappers(document, { start: start - 1, end: end + 1 }) : range;
}

/** A phrase that opens a sentence goes with its punctuation and the space after it. */
function sentenceOpening(document: Document, phrase: Range): Range {
  const punctuation = /^(?:[,:;.!?…，、。！]+(?![A-Za-z\d/])|\s*[—–]| --?(?= ))/;
  const end = phrase.end + lengthOf(punctuation, after(document, phrase.end));
  const range = withWrappers(document, { ...phrase, end });
  const rest = after(document, range.end);
  return BLOCK_END.test(rest)
    ? {
        ...range,
        start: range.start - lengthOf(SPACE_AFTER_TEXT, before(document, range.start)),
      }
    : { ...range, end: range.end + lengthOf(/^\s+/, rest) };
}

/** A phrase inside a sentence goes with one of its spaces, and with the commas that set it off. */
function withSeparator(document: Document, { start, end }: Range): Range {
  const [earlier, later] = [before(document, start), after(document, end)];
  // In "very, very good" the comma belongs to the repetition.
  if (later.startsWith(`, ${document.reading.slice(start, end)}`)) return { start, end: end + 2 };
  if (/^(?:[,.;:!?)](?![\p{L}\p{N}])|[ \t]*$)/u.test(later) || later.startsWith(BREAK)) {
    if (/[;:—–]\s*$/.test(earlier) && later.startsWith(","))
      return { start, end: end + lengthOf(/^,\s*/, later) };
    const lead = lengthOf(/,?\s*$/, earlier);
    const isAside = earlier.at(-lead) === "," && later.startsWith(",");
    return { start: start - lead, end: isAside ? end + 1 : end };
  }
  const spaceBefore = lengthOf(/[ \t]+$/, earlier);
  const spaceAfter =
    earlier.endsWith(OPAQUE) || /[\p{L}\p{N}]$/u.test(earlier) ? 0 : lengthOf(/^[ \t]+/, later);
  return spaceAfter > 0 ? { start, end: end + spaceAfter } : { start: start - spaceBefore, end };
}

/**
 * A block left with no words goes altogether, with the blank lines after it. Those before it stay, because
 * in a stream they may already be on screen.
 */
function withEmptyBlock(document: Document, range: Range): Range {
  const [block] = overlapping(document.blocks, range);
  if (!block || range.start - block.start > CONTEXT) return range;
  const lead = document.source.slice(block.start, range.start);
  const rest = document.source.slice(range.end, range.end + CONTEXT);
  if (!/^[\s#*+.)\d-]*$/.test(lead) || !/^[ \t]*(?:$|[\r\n])/.test(rest)) return range;
  const isListItem = /[*+.)-]/.test(lead);
  return { start: block.start, end: range.end + lengthOf(isListItem ? /^[ \t]*\r?\n/ : /^\s*\n/, rest) };
}
