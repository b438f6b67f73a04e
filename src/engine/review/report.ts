import type { Action } from "../rule";
import type { Decision, Verdict } from "./verdict";
import { denialReason } from "./wording";

/** A verdict as `check --json`, the library and the rule editor give it. These names are public. */
export interface Report {
  readonly decision: Decision;
  /** The text as delivered, which is empty when it is denied. */
  readonly text: string;
  readonly reason: string | null;
  readonly findings: { rule: string; start: number; end: number; message: string; action: Action }[];
}

export function toReport(verdict: Verdict): Report {
  return {
    decision: verdict.decision,
    text: verdict.decision === "deny" ? "" : verdict.text,
    reason: denialReason(verdict) ?? null,
    findings: verdict.findings.map(({ rule, start, end, message, action }) => ({
      rule,
      start,
      end,
      message,
      action,
    })),
  };
}
