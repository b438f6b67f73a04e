import { firstIndex, type Range } from "./range";

/** A range of a text, and what replaces it. */
export interface Edit extends Range {
  readonly text: string;
}

/** Applies edits that are sorted and do not overlap. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = "";
  let copied = 0;
  for (const edit of edits) {
    result += text.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return result + text.slice(copied);
}

/** Overwrites each range with `filler`, so that every offset stays valid. */
export function fill(text: string, ranges: readonly Range[], filler: string): string {
  const edits = ranges.map(({ start, end }) => ({ start, end, text: filler.repeat(end - start) }));
  return applyEdits(text, edits);
}

/** The one edit that turns `before` into `after`, leaving what they share at each end. */
export function editBetween(before: string, after: string): Edit {
  const most = Math.min(before.length, after.length);
  let start = 0;
  while (start < most && before[start] === after[start]) start++;
  let tail = 0;
  while (tail < most - start && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  // Never cut a surrogate pair or a CRLF in two: editors cannot address a position inside one.
  if (/[\ud800-\udbff\r]/.test(before.charAt(start - 1))) start--;
  if (tail > 0 && /[\udc00-\udfff\n]/.test(before.charAt(before.length - tail))) tail--;
  return { start, end: before.length - tail, text: after.slice(start, after.length - tail) };
}

type Side = "before" | "after";

/** Carries ranges between a text and its edited form. A range that ends inside an edit grows to cover it. */
export class OffsetMap {
  private readonly changes: Record<Side, Range>[];

  constructor(edits: readonly Edit[]) {
    let shift = 0;
    this.changes = edits.map((edit) => {
      const start = edit.start + shift;
      shift += edit.text.length - (edit.end - edit.start);
      return { before: edit, after: { start, end: start + edit.text.length } };
    });
  }

  forward(range: Range): Range {
    return this.carry(range, "before", "after");
  }

  back(range: Range): Range {
    return this.carry(range, "after", "before");
  }

  private carry(range: Range, from: Side, to: Side): Range {
    const move = (offset: number, edge: keyof Range): number => {
      const isLater = ({ start }: Range): boolean => (edge === "start" ? start > offset : start >= offset);
      const change = this.changes[firstIndex(this.changes, (each) => isLater(each[from])) - 1];
      if (!change) return offset;
      return offset < change[from].end ? change[to][edge] : change[to].end + offset - change[from].end;
    };
    return { start: move(range.start, "start"), end: move(range.end, "end") };
  }
}
