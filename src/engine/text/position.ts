import { firstIndex } from "./range";

/** Both count from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

export function positionsIn(text: string): (offset: number) => Position {
  const lineStarts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (eol) => eol.index + eol[0].length)];
  return (offset) => {
    const line = firstIndex(lineStarts, (start) => start > offset);
    return { line, column: offset - (lineStarts[line - 1] ?? 0) + 1 };
  };
}
