/** One replacement that turns a text into another. */
export interface ChangedSpan {
  readonly start: number;
  readonly oldEnd: number;
  readonly newEnd: number;
}

export function changedSpan(before: string, after: string): ChangedSpan {
  const shorter = Math.min(before.length, after.length);
  const start = matchingLength(shorter, (from, to) => before.slice(from, to) === after.slice(from, to));
  const tail = matchingLength(
    shorter - start,
    (from, to) =>
      before.slice(before.length - to, before.length - from) ===
      after.slice(after.length - to, after.length - from),
  );
  return { start, oldEnd: before.length - tail, newEnd: after.length - tail };
}

/** Compares blocks, which the engine does many times faster than a loop over characters. */
function matchingLength(limit: number, matches: (from: number, to: number) => boolean): number {
  let length = 0;
  for (const block of [16_384, 512, 16, 1]) {
    while (length + block <= limit && matches(length, length + block)) length += block;
  }
  return length;
}
