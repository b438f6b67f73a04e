import type { Channel } from "../channels";
import type { Config } from "../config";
import type { Action, Rule } from "../rule";
import { overlapping, type Range, slice } from "../text/range";
import type { ReviewContext } from "./context";
import { hiddenRanges, maskedSlice, mayHide } from "./secrecy";
import { type Decision, type Finding, isBlocked, replacementOf, type Verdict } from "./verdict";

export const AUDIT_VERSION = 1;

/** A finding as the audit log keeps it. */
export interface AuditFinding {
  readonly rule: string;
  readonly action: Action;
  readonly message: string;
  /** For a short fix: the text that it replaced, and what it wrote. */
  readonly from?: string;
  readonly to?: string;
}

/** One line of the audit log. These names are public. */
export interface AuditEntry {
  readonly version: number;
  readonly time: string;
  readonly session: string;
  readonly cwd: string;
  readonly channel: Channel | "nudge";
  readonly decision: Decision;
  readonly findings: readonly AuditFinding[];
  /** For a gate on a tool call: its command, path or URL, masked and shortened. */
  readonly subject?: string;
  /** For a gate that closed: whether it denied the call or asked the user. */
  readonly gate?: "deny" | "ask";
  /** Only with `"audit": "full"`. */
  readonly before?: string;
  readonly after?: string;
}

const MOST_FINDINGS = 50;
const LONGEST_TEXT = 16_000;
const LONGEST_MESSAGE = 300;
const LONGEST_FIX = 120;

/** What may be kept of a verdict. Whatever a rule hid, on any channel, stays hidden. The `applied` rules have all their findings in it already. */
export async function auditDetails(
  verdict: Verdict,
  { rules, audit }: Config,
  context: ReviewContext,
  applied: readonly Rule[] = [],
): Promise<Pick<AuditEntry, "decision" | "findings" | "before" | "after">> {
  const { decision, original, text } = verdict;
  const hasFailed = verdict.findings.some(({ isFailure }) => isFailure);
  // A handler may have masked anything, and a rule that failed would only fail again.
  const isUnknown =
    hasFailed || verdict.findings.some(({ isHandler, action }) => isHandler && action !== "warn");
  const hidden = isUnknown
    ? undefined
    : await hiddenRanges(
        original,
        rules.filter((rule) => !applied.includes(rule)),
        context,
        verdict.findings.filter(mayHide),
      );

  const findings = verdict.findings.slice(0, MOST_FINDINGS).map((each) => loggable(each, verdict, hidden));
  if (audit !== "full" || hasFailed || isBlocked(verdict)) return { decision, findings };
  const after = decision === "deny" ? undefined : masked(text, await hiddenRanges(text, rules, context));
  return { decision, findings, before: masked(original, hidden), after };
}

/** What may be kept of a call's command, path or URL. */
export async function auditSubject(
  subject: string,
  { rules }: Config,
  context: ReviewContext,
): Promise<string | undefined> {
  return masked(subject, await hiddenRanges(subject, rules, context))?.slice(0, LONGEST_MESSAGE);
}

function loggable(finding: Finding, verdict: Verdict, hidden: readonly Range[] | undefined): AuditFinding {
  const { rule, action, message, isGuarded, isHandler, isFailure } = finding;
  const isOpen = hidden !== undefined && overlapping(hidden, finding).length === 0;
  if (!isOpen && ![isGuarded, isHandler, isFailure].includes(true))
    return { rule, action, message: "The text is not logged, as it may be a secret." };
  const fix = { from: slice(verdict.original, finding), to: replacementOf(finding, verdict) };
  const showsFix =
    isOpen && action === "fix" && fix.from !== fix.to && (fix.from + fix.to).length <= LONGEST_FIX;
  return { rule, action, message: message.slice(0, LONGEST_MESSAGE), ...(showsFix && fix) };
}

function masked(text: string, hidden: readonly Range[] | undefined): string | undefined {
  return hidden && maskedSlice(text, { start: 0, end: text.length }, hidden).slice(0, LONGEST_TEXT);
}
