import type { Action, Rule } from "../rule";
import { type Range, slice } from "../text/range";
import type { ModelCall } from "./context";

export const DECISIONS = ["allow", "modify", "deny"] as const;
/** What becomes of a text as a whole. */
export type Decision = (typeof DECISIONS)[number];

/** A place where a text breaks a rule. Its range is in the text as it was given, before any fix. */
export interface Finding extends Range {
  readonly rule: string;
  readonly action: Action;
  readonly message: string;
  /** The rule's own `reason`, or a handler's. */
  readonly reason?: string;
  readonly retry?: Rule["retry"];
  /** A guard found it, so the text in its range must not be repeated anywhere. */
  readonly isGuarded?: boolean;
  /** Its fix may be a mask. */
  readonly mayBeSecret?: boolean;
  /** It comes from a handler, and `rule` names that. */
  readonly isHandler?: boolean;
  /** The rule itself failed. `action` then follows its `onError`. */
  readonly isFailure?: boolean;
}

/** The result of reviewing one text. */
export interface Verdict {
  readonly decision: Decision;
  /** The text as it was given. */
  readonly original: string;
  /** The text with its fixes, even when it is denied. */
  readonly text: string;
  readonly findings: readonly Finding[];
  /** Where a range of the original lies in the fixed text. */
  readonly locate: (range: Range) => Range;
  /** The review is not complete. It has to be made again, with the answer to this call. */
  readonly pendingCall?: ModelCall;
}

/** Completes a verdict with the decision that follows from the rest. */
export function decide(parts: Omit<Verdict, "decision">): Verdict {
  const isDenied = parts.findings.some(({ action }) => action === "block" || action === "redraft");
  return { ...parts, decision: isDenied ? "deny" : parts.text === parts.original ? "allow" : "modify" };
}

export function untouched(text: string): Verdict {
  return decide({ original: text, text, findings: [], locate: (range) => range });
}

export function withFinding(verdict: Verdict, finding: Finding, text = verdict.text): Verdict {
  return decide({ ...verdict, text, findings: [...verdict.findings, finding] });
}

/** Turns the denials that nobody can act on into warnings. */
export function redraftsAsWarnings(
  verdict: Verdict,
  cannotBeRedrafted: (finding: Finding) => boolean = () => true,
): Verdict {
  const findings = verdict.findings.map((each): Finding =>
    each.action === "redraft" && cannotBeRedrafted(each) ? { ...each, action: "warn" } : each,
  );
  return decide({ ...verdict, findings });
}

/** Turns fixes into denials that carry the correction. */
export function fixesAsCorrections(verdict: Verdict): Verdict {
  const findings = verdict.findings.map((each): Finding =>
    each.action === "fix" ? { ...each, action: "redraft" } : each,
  );
  return decide({ ...verdict, text: verdict.original, findings });
}

export function failureOf({ id, onError }: Pick<Rule, "id" | "onError">, cause: string): Finding {
  const action = onError === "block" ? "block" : "warn";
  return { rule: id, start: 0, end: 0, message: `It failed: ${cause}.`, action, isFailure: true };
}

export function findingsTo(action: Action, { findings }: Verdict): Finding[] {
  return findings.filter((finding) => finding.action === action);
}

export function isBlocked({ findings }: Verdict): boolean {
  return findings.some(({ action }) => action === "block");
}

/** What stands in the fixed text where a finding was. */
export function replacementOf(finding: Finding, { text, locate }: Verdict): string {
  return slice(text, locate(finding));
}
