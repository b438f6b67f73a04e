import { readMarkdown } from "../document/markdown";
import type { Structure } from "../document/nodes";
import type { Rule } from "../rule";
import type { Range } from "../text/range";

const LIST_ITEM = /^ *(?:[-*+]|\d+[.)]) +\S/;

/** Limits on where a stream may be cut. */
export interface CutOptions {
  /** The cut is not to pass this offset. */
  readonly before?: number;
  /** Also cut between a paragraph's lines where no phrase, quotation or code span seems to run on. */
  readonly byLine?: boolean;
  /** The text is a later part of a stream, and comes after this many words. */
  readonly wordsBefore?: number;
}

/** A safe cut, with the blocks that were read in order to find it. */
export interface Cut extends Pick<Structure, "blocks"> {
  readonly cut: number;
}

/** The furthest place in an unfinished text up to which nothing that follows can change a review. */
export function safeCut(
  text: string,
  rules: readonly Rule[],
  { before = Infinity, byLine, wordsBefore }: CutOptions = {},
): Cut {
  const lines = text.slice(0, text.lastIndexOf("\n") + 1);
  const markdown = readMarkdown(lines);
  for (let limit = Math.min(lines.length, before); ;) {
    const cut = boundaryBefore(limit, lines, markdown, rules, byLine);
    // A PEM block or a <pre> can span Markdown blocks.
    const spanning = [
      ...markdown.htmlCode.filter(({ start, end }) => start < cut && cut < end).map(({ start }) => start),
      ...rules.flatMap((rule) => rule.unfinishedAt?.(lines.slice(0, cut), wordsBefore) ?? []),
    ];
    if (spanning.length === 0) return { cut, blocks: markdown.blocks };
    limit = spanning.reduce((a, b) => Math.min(a, b));
  }
}

/** A fix can merge a block into one that it touches, so only a blank line or a bullet parts two for good. */
export function standsApart(text: string, blockStart: number): boolean {
  return (
    /\n[ \t\r]*\n$/.test(text.slice(Math.max(0, blockStart - 80), blockStart)) ||
    LIST_ITEM.test(text.slice(blockStart, blockStart + 80))
  );
}

function boundaryBefore(
  limit: number,
  lines: string,
  { blocks }: Structure,
  rules: readonly Rule[],
  byLine = false,
): number {
  const lineStart = lines.slice(0, limit).lastIndexOf("\n") + 1;
  const block = blocks.findLast(({ start }) => start <= limit);
  if (!block) return 0;
  const blockStart = blocks.findLast(({ start }) => start <= limit && standsApart(lines, start))?.start ?? 0;

  // Guards match within a line, so code can stream unless another kind of rule reads it.
  if (block.type === "code-block") return rules.some(({ reads }) => reads === "all") ? blockStart : lineStart;
  const isClosed = /\n[ \t\r]*\n/.test(lines.slice(block.end, lineStart));
  if (isClosed || rules.every(({ reads }) => !reads)) return lineStart;
  return byLine ? lastFinishedLine(lines, { start: blockStart, end: lineStart }) : blockStart;
}

function lastFinishedLine(text: string, { start, end }: Range): number {
  let [cut, at] = [start, start];
  let [ticks, quotes] = [0, 0];
  for (const line of text.slice(start, end).split(/(?<=\n)/)) {
    at += line.length;
    ticks += line.split("`").length - 1;
    quotes += line.split(/["“”]/).length - 1;
    if (ticks % 2 === 0 && quotes % 2 === 0 && /[.!?:|`。]\W*$/.test(line.slice(-12))) cut = at;
  }
  return cut;
}
