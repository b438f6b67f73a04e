import { quote } from "../text/quote";
import { type Finding, findingsTo, isBlocked, type Verdict } from "./verdict";

// Everything that a review says to the model or to the user.

const MOST_MESSAGES = 10;

function byRule(findings: readonly Finding[]): [Finding, ...Finding[]][] {
  const groups = new Map<string, [Finding, ...Finding[]]>();
  for (const finding of findings) {
    const group = groups.get(finding.rule);
    if (group) group.push(finding);
    else groups.set(finding.rule, [finding]);
  }
  return [...groups.values()];
}

/** One line for each rule: what it found, then its reason. */
function summaries(findings: readonly Finding[]): string[] {
  return byRule(findings).map((group) => {
    const messages = [...new Set(group.map(({ message }) => message))];
    const more =
      messages.length > MOST_MESSAGES ? `(And ${messages.length - MOST_MESSAGES} more.)` : undefined;
    const [{ rule, reason, isHandler }] = group;
    return [
      isHandler ? `${rule}:` : `Rule ${quote(rule)}:`,
      ...messages.slice(0, MOST_MESSAGES),
      more,
      reason,
    ]
      .filter(Boolean)
      .join(" ");
  });
}

export function ruleNames(findings: readonly Finding[]): string {
  return byRule(findings)
    .map(([{ rule, isHandler }]) => (isHandler ? `the ${rule}` : `the rule ${quote(rule)}`))
    .join(" and ");
}

/** For the model. It quotes the findings. */
export function redraftReason(verdict: Verdict): string {
  return summaries(findingsTo("redraft", verdict)).join("\n");
}

/** For the user, in place of the text. It never quotes a finding. */
function blockReason(findings: readonly Finding[]): string {
  const causes = byRule(findings).map(([{ isFailure, message, reason }]) => (isFailure ? message : reason));
  return [`Copydesk withheld this text under ${ruleNames(findings)}.`, ...causes].filter(Boolean).join(" ");
}

/** The block notice, as it stands in a conversation. */
export function blockNotice(verdict: Verdict): string {
  return `[${blockReason(findingsTo("block", verdict))}]`;
}

export function denialReason(verdict: Verdict): string | undefined {
  if (verdict.decision !== "deny") return undefined;
  return isBlocked(verdict) ? blockReason(findingsTo("block", verdict)) : redraftReason(verdict);
}

/** Warnings, and rules that failed and were passed over. */
export function warnings(verdict: Verdict): string[] {
  return summaries(findingsTo("warn", verdict));
}
