/** Offsets in UTF-16 units; `end` is exclusive. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

export function byPosition(a: Range, b: Range): number {
  return a.start - b.start || b.end - a.end;
}

export function contains(outer: Range, inner: Range): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function slice(text: string, { start, end }: Range): string {
  return text.slice(start, end);
}

export function rangeOf(match: RegExpExecArray, offset = 0): Range {
  return { start: offset + match.index, end: offset + match.index + match[0].length };
}

/** The index of the first item that passes a test which, once true, stays true along the list. */
export function firstIndex<T>(items: readonly T[], test: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(items[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Of sorted ranges that do not overlap each other, those that overlap `range`. */
export function overlapping<T extends Range>(sorted: readonly T[], range: Range): T[] {
  const first = firstIndex(sorted, ({ end }) => end > range.start);
  const afterLast = firstIndex(sorted, ({ start }) => start >= range.end);
  return sorted.slice(first, afterLast);
}

/** Sorts ranges and joins those that overlap. */
export function union(ranges: readonly Range[]): Range[] {
  const joined: { start: number; end: number }[] = [];
  for (const { start, end } of ranges.toSorted(byPosition)) {
    const last = joined.at(-1);
    if (last && start < last.end) last.end = Math.max(last.end, end);
    else if (start < end) joined.push({ start, end });
  }
  return joined;
}

/** The parts of `0..length` that the sorted ranges leave out. */
export function gaps(sorted: readonly Range[], length: number): Range[] {
  const starts = [0, ...sorted.map(({ end }) => end)];
  return starts
    .map((start, i) => ({ start, end: sorted[i]?.start ?? length }))
    .filter(({ start, end }) => start < end);
}
