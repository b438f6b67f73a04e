import type { Edit } from "../engine/text/edit";
import { byPosition, overlapping, type Range } from "../engine/text/range";

/** One part of a suggestion. It is shown in its place, and can be taken alone. */
export interface Change extends Edit {
  /** What Esc remembers, so that the same change is not offered again for this prompt. */
  readonly key: string;
  /** For a correction, the word as it was typed. */
  readonly typo?: string;
}

/** What Tab does. */
export interface Suggestion {
  readonly kind: "correction" | "tidying" | "completion" | "history" | "handler";
  /** In order, and never overlapping. */
  readonly changes: readonly Change[];
  /** Says what it is, or where it comes from. */
  readonly annotation?: string;
}

/** The text that a suggestion adds at the cursor, if that is all it does. */
export function continuationOf({ changes }: Suggestion, cursor: number): string | undefined {
  const [first] = changes;
  return changes.length === 1 && first?.start === cursor && first.end === cursor ? first.text : undefined;
}

/** The change at the cursor, or else the nearest one before it. */
export function changeNear(changes: readonly Change[], cursor: number): Change | undefined {
  return changes.findLast(({ start }) => start <= cursor) ?? changes[0];
}

/** Sorts ranges. Of two that overlap, the one that came first stays. */
export function withoutOverlaps<T extends Range>(ranges: readonly T[]): T[] {
  const kept: T[] = [];
  for (const range of ranges) {
    if (overlapping(kept, range).length > 0) continue;
    kept.push(range);
    kept.sort(byPosition);
  }
  return kept;
}

/** Only some of a suggestion's changes, such as those that are on screen. */
export function narrowed(suggestion: Suggestion, changes: readonly Change[]): Suggestion | undefined {
  if (changes.length === 0) return undefined;
  return suggestion.kind === "correction" ? corrections(changes) : { ...suggestion, changes };
}

/** Typo fixes, and expansions from the user's own map. */
export function corrections(changes: readonly Change[]): Suggestion {
  const listed = (isTypo: boolean): string =>
    [...new Set(changes.filter(({ typo }) => Boolean(typo) === isTypo).map(({ text }) => text))].join(", ");
  const [expanded, corrected] = [listed(false), listed(true)];
  const annotation = [expanded && `Expand: ${expanded}`, corrected && `Did you mean: ${corrected}?`];
  return { kind: "correction", changes, annotation: annotation.filter(Boolean).join(" · ") };
}

/** What accepting does, to follow "Tab: ". */
export function actionOf({ kind, changes }: Suggestion): string {
  if (kind === "tidying") return "tidy up";
  if (kind !== "correction") return changes.every(({ start, end }) => start === end) ? "accept" : "replace";
  const verb = changes.some(({ typo }) => typo) ? "fix" : "expand";
  return changes.length === 1 ? verb : `${verb} ${changes.length} words`;
}
