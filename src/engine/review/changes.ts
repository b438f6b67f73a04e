import type { Channel } from "../channels";
import type { Rule } from "../rule";
import { overlapping, type Range, slice, union } from "../text/range";
import type { ReviewContext } from "./context";
import { hiddenRanges, maskedSlice, mayHide } from "./secrecy";
import { type Finding, replacementOf, type Verdict } from "./verdict";

// What the rules did to a reply, kept by the route until the user asks for it.

const MOST_FINDINGS = 50;
const LONGEST_REPLACEMENT = 400;

/** A text that was fixed, sent back or withheld, as plain data. It holds the original, secrets included. */
export interface ChangedText {
  readonly original: string;
  /** The first of the findings that changed it. */
  readonly findings: readonly (Finding & { readonly replacement: string })[];
  readonly findingCount: number;
  readonly rules: readonly string[];
  /** What the rules hid. Absent if any of the text may be a secret. */
  readonly hidden?: readonly Range[];
}

/** The same with every secret taken out, for the user to read. */
export interface Explanation {
  readonly changes: readonly Change[];
  readonly unlisted: number;
  readonly original?: string;
}

/** What one finding did. */
export interface Change extends Pick<Finding, "rule" | "action"> {
  /** Absent if it could quote a secret. */
  readonly message?: string;
  readonly fix?: { readonly from: string; readonly to: string };
}

/** Undefined for a text that passed as it was, or that is not a reply. */
export function changedTextOf(channel: Channel, verdict: Verdict): ChangedText | undefined {
  if (verdict.decision === "allow" || (channel !== "response" && channel !== "display")) return undefined;
  const findings = verdict.findings.filter(({ action }) => action !== "warn");
  // Rules on the screen alone exist to keep things off it.
  const hiding = channel === "display" ? findings : verdict.findings.filter(mayHide);
  // A handler may have masked anything, and a block with no range does not say what it hides.
  const isUnknown =
    findings.some(({ isHandler, action }) => isHandler && action === "fix") ||
    hiding.some(({ start, end }) => start === end);
  return {
    original: verdict.original,
    findings: findings.slice(0, MOST_FINDINGS).map((finding) => ({
      ...finding,
      replacement: replacementOf(finding, verdict).slice(0, LONGEST_REPLACEMENT),
    })),
    findingCount: findings.length,
    rules: [...new Set(findings.map(({ rule }) => rule))],
    hidden: isUnknown ? undefined : union(hiding),
  };
}

/** Whatever any of the rules hides, on any channel, stays hidden. */
export async function explain(
  { original, findings, findingCount, hidden: known }: ChangedText,
  rules: readonly Rule[],
  context: ReviewContext,
): Promise<Explanation> {
  const hidden = known && (await hiddenRanges(original, rules, context, known));
  const changes = findings.map((finding): Change => {
    const { rule, action, message, replacement, isGuarded, isHandler, isFailure } = finding;
    const isOpen = hidden !== undefined && overlapping(hidden, finding).length === 0;
    if (!isOpen)
      return [isGuarded, isHandler, isFailure].includes(true) ? { rule, action, message } : { rule, action };
    const from = slice(original, finding);
    const showsFix = action === "fix" && from !== replacement;
    return { rule, action, message, fix: showsFix ? { from, to: replacement } : undefined };
  });
  return {
    changes,
    unlisted: findingCount - findings.length,
    original: hidden && maskedSlice(original, { start: 0, end: original.length }, hidden),
  };
}
