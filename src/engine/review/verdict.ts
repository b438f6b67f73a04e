import type { Action, Decision } from "../../config/schema/rule";
import type { Rule } from "../rule";
import { type Range, slice } from "../text/range";

/** Its range is in the text as it was given, before any fix. */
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

export interface Verdict {
  readonly decision: Decision;
  /** The text as it was given. */
  readonly draft: string;
  /** The text with its fixes, even when it is denied. */
  readonly text: string;
  readonly findings: readonly Finding[];
  /** Where a range of the draft lies in the fixed text. */
  readonly locate: (range: Range) => Range;
}

/** Completes a verdict with the decision that follows from the rest. */
export function decide(parts: Omit<Verdict, "decision">): Verdict {
  const isDenied = parts.findings.some(({ action }) => action === "block" || action === "redraft");
  return { ...parts, decision: isDenied ? "deny" : parts.text === parts.draft ? "allow" : "modify" };
}

export function untouched(text: string): Verdict {
  return decide({ draft: text, text, findings: [], locate: (range) => range });
}

export function amend(verdict: Verdict, finding: Finding, text = verdict.text): Verdict {
  return decide({ ...verdict, text, findings: [...verdict.findings, finding] });
}

/** Turns the denials that nobody can act on into warnings. */
export function soften(verdict: Verdict, isIdle: (finding: Finding) => boolean = () => true): Verdict {
  const findings = verdict.findings.map((each): Finding =>
    each.action === "redraft" && isIdle(each) ? { ...each, action: "warn" } : each,
  );
  return decide({ ...verdict, findings });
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
