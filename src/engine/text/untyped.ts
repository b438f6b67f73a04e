import type { Edit } from "./edit";
import type { Range } from "./range";

// Typing help changes only what it saw being typed. These functions keep track of all the rest.

const LONGEST_OPENING_LINE = 200;

/** One key can insert two characters, such as a pair of brackets, or a line break with its indentation. */
export function isKeystroke(inserted: string): boolean {
  return inserted.trim().length <= 2;
}

/** Where a paste cannot be told from typing, one short line that is the whole prompt counts as typed. */
export function isOpeningLine(prompt: string): boolean {
  return prompt.length <= LONGEST_OPENING_LINE && !/[\r\n]/.test(prompt.trimEnd());
}

/** The sorted ranges that were not typed, after one more edit. Typing inside a range splits it. */
export function untypedAfter(untyped: readonly Range[], edit: Edit, isTyped: boolean): Range[] {
  const insertedEnd = edit.start + edit.text.length;
  const shift = insertedEnd - edit.end;
  return [
    ...untyped.map(({ start, end }) => ({ start, end: Math.min(end, edit.start) })),
    ...(isTyped ? [] : [{ start: edit.start, end: insertedEnd }]),
    ...untyped.map(({ start, end }) => ({ start: Math.max(start, edit.end) + shift, end: end + shift })),
  ].filter(({ start, end }) => start < end);
}
