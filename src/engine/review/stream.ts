import { timeAllowedFor } from "../deadline";
import type { Rule } from "../rule";
import type { ReviewContext } from "./context";
import { type CutOptions, safeCut } from "./cuts";
import { review } from "./review";
import type { Finding, Verdict } from "./verdict";

// A stream is reviewed from its start each time, up to a safe cut. That keeps hosts free of state, and makes
// each release a prefix of what a review of the whole text gives.

/** How much of a text has passed. */
export interface Progress {
  /** An offset in the text as the model wrote it. */
  readonly cut: number;
  /** The text up to there, with its fixes. */
  readonly released: string;
}

export const NO_PROGRESS: Progress = { cut: 0, released: "" };

export function mustHold(rules: readonly Rule[]): boolean {
  return rules.some(({ action, needsWhole }) => action === "block" || needsWhole);
}

/** What a verdict's text adds to what was released. */
export function remainder({ text, original, locate }: Verdict, { cut, released }: Progress): string {
  if (text.startsWith(released)) return text.slice(released.length);
  // The rules have changed in mid-stream. What is on screen stands.
  return text.slice(locate({ start: cut, end: original.length }).start);
}

/** Hostile Markdown has no safe cut: it waits for its end. */
export function cutInTime(
  text: string,
  rules: readonly Rule[],
  context: ReviewContext,
  options?: CutOptions,
): number | undefined {
  try {
    return context.deadline(timeAllowedFor(text), () => safeCut(text, rules, options));
  } catch {
    return undefined;
  }
}

const stopsRelease = ({ action, isFailure }: Finding): boolean =>
  isFailure === true || action === "redraft" || action === "block";

/** Releases what has passed since `from`. With `holdsRest`, no more will pass before the text is whole. */
export async function advance(
  text: string,
  from: Progress,
  rules: readonly Rule[],
  context: ReviewContext,
  before?: number,
): Promise<{ progress: Progress; piece: string; holdsRest: boolean }> {
  const cut = mustHold(rules) ? undefined : cutInTime(text, rules, context, { before });
  const holdsRest = cut === undefined || before !== undefined;
  if (cut === undefined || cut <= from.cut) return { progress: from, piece: "", holdsRest };

  const reviewPart = (part: string): Promise<Verdict> =>
    review(part, rules, { ...context, isLast: false, isUnfinished: true });
  const verdict = await reviewPart(text.slice(0, cut));
  const stop = verdict.findings.find(stopsRelease);
  if (stop) return advance(text, from, rules, context, Math.min(stop.start, cut - 1));
  // A fix can lay bare something that has to wait, as when "Perfect!" is all that is left.
  const isUnsettled =
    verdict.decision === "modify" && rules.some((rule) => rule.unfinishedAt?.(verdict.text) !== undefined);
  if (isUnsettled) return { progress: from, piece: "", holdsRest };
  // A fix at the start of the next block can change what kind of block it is, and so what this one is.
  const lines = text.slice(0, text.lastIndexOf("\n") + 1);
  const ahead = cut < lines.length && before === undefined ? await reviewPart(lines) : verdict;
  if (!ahead.text.startsWith(verdict.text)) return { progress: from, piece: "", holdsRest };
  return { progress: { cut, released: verdict.text }, piece: remainder(verdict, from), holdsRest };
}
