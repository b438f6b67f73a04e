import type { ReviewPorts } from "../ports";
import type { Rule } from "../rules/rule";
import { review } from "./review";
import { cutInTime, mustHold, remainder } from "./stream";
import { isBlocked, soften, untouched, type Verdict } from "./verdict";
import { standIn } from "./wording";

/** A message that reaches the screen piece by piece. */
export interface DisplayedSoFar {
  /** All the pieces before this one. */
  readonly earlier: string;
  readonly piece: string;
  readonly isFinal: boolean;
  /** Known only of a message that comes whole. */
  readonly isLast: boolean;
}

/**
 * What to show for one piece, and the verdict on the message so far. What earlier calls showed is worked
 * out again, so that overlapping calls need not wait for each other's reviews.
 */
export async function displayPiece(
  { earlier, piece, isFinal, isLast }: DisplayedSoFar,
  given: readonly Rule[],
  ports: ReviewPorts,
): Promise<{ shown: string; verdict: Verdict }> {
  const rules = given.filter(({ question, isForLastMessage }) => !question && (isLast || !isForLastMessage));
  const holds = mustHold(rules.filter(({ action }) => action === "fix" || action === "block"));
  const cutOf = (text: string): number =>
    holds ? 0 : (cutInTime(text, rules, ports, { byLine: true }) ?? 0);
  const text = earlier + piece;
  const [from, to] = [cutOf(earlier), isFinal ? text.length : cutOf(text)];
  if (to <= from && !isFinal) return { shown: "", verdict: untouched("") };

  const before = from === 0 ? untouched("") : await review(text.slice(0, from), rules, ports);
  const verdict = soften(await review(text.slice(0, to), rules, ports));
  if (isBlocked(verdict)) return { shown: isBlocked(before) ? "" : standIn(verdict), verdict };
  return { shown: remainder(verdict, { cut: from, released: before.text }), verdict };
}
