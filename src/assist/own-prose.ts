import { type Document, SourceText } from "../engine/document/document";
import { fill } from "../engine/text/edit";
import { OPAQUE } from "../engine/text/fillers";
import { type Range, union } from "../engine/text/range";
import { findCodeLike } from "./code-like";

const WORD_CHARACTER = /[\p{L}\p{M}\p{N}'’]/u;

/** A prompt as suggestions see it. What was not typed, or looks like code, is excluded as a code span is. */
export function ownProse(input: string, untyped: readonly Range[] = []): Document {
  const document = new SourceText(input).document("prose");
  // As empty lines, pasted output says nothing about what is typed after it.
  const codeLike = findCodeLike(fill(input, untyped, "\n"));
  const protectedText = union([...untyped, ...codeLike].map((range) => toWholeWords(input, range)));
  return {
    ...document,
    reading: fill(document.reading, protectedText, OPAQUE),
    excluded: union([...document.excluded, ...protectedText]),
  };
}

function toWholeWords(text: string, range: Range): Range {
  const cutsWord = (at: number): boolean =>
    WORD_CHARACTER.test(text.charAt(at - 1)) && WORD_CHARACTER.test(text.charAt(at));
  let { start, end } = range;
  while (cutsWord(start)) start--;
  while (cutsWord(end)) end++;
  return { start, end: Math.min(end, text.length) };
}
