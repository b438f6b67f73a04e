import { BREAK, MARKUP } from "../text/fillers";
import type { Document } from "./document";

/** How far around a phrase its sentence is read. Bounded, so that the work stays linear. */
export const CONTEXT = 80;

const SENTENCE_START = new RegExp(
  `(?:^|[${BREAK}\\n。！？]|(?<!\\be\\.g|\\bi\\.e|\\bvs)[.!?…]["'”’)${MARKUP}]*\\s)[\\s(${MARKUP}]*$`,
);

export const before = ({ reading }: Document, at: number): string =>
  reading.slice(Math.max(0, at - CONTEXT), at);
export const after = ({ reading }: Document, at: number): string => reading.slice(at, at + CONTEXT);

/** The prose on each side of a range, without markup, and only as far as its block or cell goes. */
export function wordsAround(
  document: Document,
  start: number,
  end: number,
): [earlier: string, later: string] {
  const plain = (text = ""): string => text.replaceAll(MARKUP, "").replaceAll("’", "'");
  return [plain(before(document, start).split(BREAK).at(-1)), plain(after(document, end).split(BREAK)[0])];
}

export function startsSentence(document: Document, at: number): boolean {
  return SENTENCE_START.test(before(document, at));
}
