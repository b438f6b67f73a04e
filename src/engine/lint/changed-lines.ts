import { diffArrays } from "diff";
import type { Range } from "../text/range";

/** A file with more changed lines than this counts as new, since the comparison takes quadratic time. */
const MOST_CHANGED_LINES = 5000;

/** The lines of `after` that were added or changed. A change of line ends alone is none. */
export function changedLines(before: string, after: string): Range[] {
  const linesOf = (text: string): string[] => text.match(/.*(?:\r\n|[\r\n\u2028\u2029])|.+/g) ?? [];
  const withoutEnd = (line: string): string => line.replace(/\r?\n$|\r$/, "");
  const lines = linesOf(after);
  const parts = diffArrays(linesOf(before).map(withoutEnd), lines.map(withoutEnd), {
    maxEditLength: MOST_CHANGED_LINES,
  });
  if (!parts) return [{ start: 0, end: after.length }];

  const ranges: Range[] = [];
  let [index, offset] = [0, 0];
  for (const { count, added } of parts.filter(({ removed }) => !removed)) {
    const start = offset;
    for (const line of lines.slice(index, (index += count))) offset += line.length;
    if (added) ranges.push({ start, end: offset });
  }
  return ranges;
}
