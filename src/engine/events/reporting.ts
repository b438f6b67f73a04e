import type { Channel } from "../channels";
import { auditDetails } from "../review/audit-entry";
import { changedTextOf } from "../review/changes";
import { type Finding, findingsTo, type Verdict } from "../review/verdict";
import { warnings } from "../review/wording";
import type { Rule } from "../rule";
import type { EventContext } from "./context";

// What is logged about a verdict, and what the user is told of it.

/** The `applied` rules have all their findings in the verdict already. */
export function logVerdict(
  channel: Channel,
  verdict: Verdict,
  context: EventContext,
  applied?: readonly Rule[],
): void {
  if (verdict.findings.length === 0) return;
  const { recorder, config } = context;
  recorder.audit(async () => ({ channel, ...(await auditDetails(verdict, config, context, applied)) }));
  const fired = verdict.findings.filter(({ isFailure }) => !isFailure).map(({ rule }) => rule);
  recorder.fired("rules", fired);
  const change = changedTextOf(channel, verdict);
  if (change) context.onChange?.(change);
}

/** Logs a verdict, and gives its warnings as notices. A rule that keeps failing is mentioned once a session. */
export async function reportVerdict(
  channel: Channel,
  verdict: Verdict,
  context: EventContext,
  applied?: readonly Rule[],
): Promise<string[]> {
  logVerdict(channel, verdict, context, applied);
  const findings: Finding[] = [];
  for (const finding of findingsTo("warn", verdict)) {
    if (!finding.isFailure || (await isNewInSession(`failure of ${finding.rule}`, context)))
      findings.push(finding);
  }
  return warnings({ ...verdict, findings });
}

export async function reportVerdicts(
  channel: Channel,
  verdicts: readonly Verdict[],
  context: EventContext,
): Promise<string[]> {
  const notices: string[] = [];
  for (const verdict of verdicts) notices.push(...(await reportVerdict(channel, verdict, context)));
  return notices;
}

/** What this session has not yet been told about its rule files. */
export async function newRuleFileNotices(context: EventContext): Promise<string[]> {
  const notices: string[] = [];
  for (const notice of context.ruleFileNotices)
    if (await isNewInSession(notice, context)) notices.push(notice);
  return notices;
}

/** True the first time that it is asked about a subject in a session. */
export function isNewInSession(subject: string, { store, sessionId }: EventContext): Promise<boolean> {
  return store.claim("told", `${sessionId}\n${subject}`);
}
