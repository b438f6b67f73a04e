import type { Range } from "../../../engine/text/range";

/** Code, and a short quotation, inside which nothing ends a sentence or a clause. */
export const LITERAL = /`[^`]+`|"[^"\n]{1,120}"/g;

/** The text with each literal overwritten, so that offsets stay the same. */
export function withoutLiterals(text: string): string {
  return text.replace(
    LITERAL,
    (literal) => `${literal[0] ?? ""}${"x".repeat(literal.length - 2)}${literal[0] ?? ""}`,
  );
}

const FULL_STOP =
  /(?<!\b(?:e\.g|i\.e|vs|cf|approx|incl|esp|\.))[.!?]{1,9}\)?(?=\s+[^\sa-z]|(?<!etc\.\)?)\s)|[。！？]/g;
/** People also write one instruction on each line, with no full stop. */
const NEW_LINE =
  /(?<![,(]|\b(?:a|an|the|and|or|of|to|in|on|for|with|is|are|use|run|by|from|as|not|never|always|unless|when|if|that)\b)\n(?=[ \t]*(?:[A-Z]|\p{Extended_Pictographic}|[✓✗•@]))/gu;

/** The sentences of one block's text, without the space around them. */
export function sentenceRanges(text: string): Range[] {
  const plain = withoutLiterals(text).replace(/\([^()]{1,300}\)/g, (aside) => "x".repeat(aside.length));
  const stops = [...plain.matchAll(FULL_STOP)].map(({ 0: stop, index }) => index + stop.length);
  const quotedStops = [...text.matchAll(/[.!?]"(?= [A-Z][a-zA-Z']* )/g)].map(({ index }) => index + 2);
  const breaks = [...plain.matchAll(NEW_LINE)].map(({ index }) => index);
  const ends = [...new Set([...stops, ...quotedStops, ...breaks, text.length])].sort((a, b) => a - b);
  return ends.flatMap((end, i) => {
    const from = ends[i - 1] ?? 0;
    const part = text.slice(from, end);
    const start = from + part.length - part.trimStart().length;
    return /[\p{L}\p{N}]/u.test(part) ? [{ start, end: start + part.trim().length }] : [];
  });
}
