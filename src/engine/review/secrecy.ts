import { DEFAULT_MASK } from "../checks/default-mask";
import { findSecrets } from "../checks/secrets";
import type { Rule } from "../rule";
import { applyEdits } from "../text/edit";
import { overlapping, type Range, slice, union } from "../text/range";
import type { ReviewContext } from "./context";
import { review } from "./review";
import type { Finding } from "./verdict";

// What must stay hidden when a text is quoted later, in the log or in a replay's sample.

export const mayHide = ({ isGuarded, mayBeSecret, action }: Finding): boolean =>
  isGuarded === true || mayBeSecret === true || action === "block";

/**
 * Anything in the shape of a key, and whatever a rule on any channel hides: one that only masks the screen
 * has not run on a reply, but a log is read on a screen too. Undefined if a rule failed, as then nobody knows.
 */
export async function hiddenRanges(
  text: string,
  rules: readonly Rule[],
  context: ReviewContext,
  known: readonly Range[] = [],
  hides = mayHide,
): Promise<Range[] | undefined> {
  const local = rules.filter(
    ({ kind, isForLastMessage, needs }) => kind === "finder" && !isForLastMessage && needs.length === 0,
  );
  const { findings } = await review(text, local, { ...context, trace: undefined, ignoresConditions: true });
  return findings.some(({ isFailure }) => isFailure)
    ? undefined
    : union([...known, ...findings.filter(hides), ...findSecrets(text)]);
}

/** A part of a text, with a mask over each hidden range that reaches into it. */
export function maskedSlice(text: string, part: Range, hidden: readonly Range[]): string {
  if (part.start === part.end) return "";
  const masks = overlapping(hidden, part).map(({ start, end }) => ({
    start: Math.max(start, part.start) - part.start,
    end: Math.min(end, part.end) - part.start,
    text: DEFAULT_MASK,
  }));
  return applyEdits(slice(text, part), masks);
}
