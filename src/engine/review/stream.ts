import { timeAllowedFor } from "../deadline";
import type { Rule } from "../rule";
import type { ReviewContext } from "./context";
import { type Cut, type CutOptions, safeCut } from "./cuts";
import { review } from "./review";
import { type Progress, StreamWindow } from "./stream-window";
import { decide, type Finding, type Verdict } from "./verdict";

// A stream is reviewed up to a safe cut, so each release is a prefix of what a review of the whole text gives.
// The caller keeps the progress, so a host holds no state.

export type { Progress };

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
): Cut | undefined {
  try {
    return context.deadline(timeAllowedFor(text), () => safeCut(text, rules, options));
  } catch {
    return undefined;
  }
}

const withoutRestart = ({ cut, released }: Progress): Progress => ({ cut, released });

const stopsRelease = ({ action, isFailure }: Finding): boolean =>
  isFailure === true || action === "redraft" || action === "block";

/** What one look at a stream gives. With `holdsRest`, no more will pass before the text is whole. */
interface Advance {
  readonly progress: Progress;
  readonly piece: string;
  readonly holdsRest: boolean;
}

/** Releases what has passed since `from`, and nothing from `before` on. */
export async function advance(
  text: string,
  from: Progress,
  given: readonly Rule[],
  context: ReviewContext,
  before?: number,
): Promise<Advance> {
  if (mustHold(given)) return { progress: from, piece: "", holdsRest: true };
  // Whether this is the turn's last message is not known yet, so the rules on that hold back what they would send back.
  const mayBeLast = context.event?.subagent === undefined;
  const rules = given.filter(
    ({ isForLastMessage, kind, action }) =>
      !isForLastMessage || (mayBeLast && kind === "finder" && action !== "warn"),
  );
  return advanceUpTo(before, text, before === undefined ? from : withoutRestart(from), rules, context);
}

/** `before` is where a finding stands that stops the release. With it, the progress has no restart. */
async function advanceUpTo(
  before: number | undefined,
  text: string,
  progress: Progress,
  rules: readonly Rule[],
  context: ReviewContext,
): Promise<Advance> {
  const window = new StreamWindow(text, progress);
  const { from, wordsBefore } = window;
  const { cut, blocks = [] } = cutInTime(window.text, rules, context, { before, wordsBefore }) ?? {};
  const waiting = { progress, piece: "", holdsRest: cut === undefined || before !== undefined };
  if (cut === undefined || cut <= from.cut) return waiting;

  const partContext = { ...context, isLast: true, isUnfinished: true, wordsBefore };
  const lines = window.text.slice(0, before === undefined ? window.text.lastIndexOf("\n") + 1 : cut);
  const ahead = await reviewPart(lines, rules, partContext);
  const verdict = cutShort(ahead, cut) ?? (await reviewPart(lines.slice(0, cut), rules, partContext));
  const stop = verdict.findings.find(stopsRelease);
  // A window counts only if it repeats what was released of it, and only the whole text can show that the rest must wait.
  if (progress.restart && (stop || !verdict.text.startsWith(from.released)))
    return advanceUpTo(before, text, withoutRestart(progress), rules, context);
  if (stop) return advanceUpTo(Math.min(stop.start, cut - 1), text, progress, rules, context);

  // A fix can lay bare something that has to wait, as when "Perfect!" is all that is left.
  const isUnsettled =
    verdict.decision === "modify" &&
    rules.some((rule) => rule.unfinishedAt?.(verdict.text, wordsBefore) !== undefined);
  if (isUnsettled) return waiting;
  // A fix at the start of the next block can change what kind of block it is, and so what this one is.
  if (!ahead.text.startsWith(verdict.text)) return waiting;
  return { ...waiting, progress: window.advancedBy(verdict, blocks, rules), piece: remainder(verdict, from) };
}

/** The session is read only for a part in which a check on it suspects something. A claim that it backs need not wait. */
async function reviewPart(part: string, rules: readonly Rule[], context: ReviewContext): Promise<Verdict> {
  const verdict = await review(part, rules, context);
  const isSuspicion = (finding: Finding): boolean =>
    stopsRelease(finding) && rules.some(({ id, needs }) => id === finding.rule && needs.includes("session"));
  return context.readSession && verdict.findings.some(isSuspicion)
    ? review(part, rules, { ...context, isSecondLook: true })
    : verdict;
}

/** The verdict on the start of a text, if no rule has touched the rest. That saves a review. */
function cutShort(verdict: Verdict, cut: number): Verdict | undefined {
  const { original, text, findings } = verdict;
  const rest = original.slice(cut);
  if (rest === "") return verdict;
  if (findings.some(({ end }) => end >= cut) || !text.endsWith(`\n${rest}`)) return undefined;
  return decide({ ...verdict, original: original.slice(0, cut), text: text.slice(0, -rest.length) });
}
