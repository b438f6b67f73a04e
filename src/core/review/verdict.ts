import type { Action, Decision } from "../rules/schema";
import type { Range } from "../text/range";

/** Its range is in the text as it was given, before any fix. */
export interface Finding extends Range {
  readonly rule: string;
  readonly action: Action;
  readonly message: string;
  /** The rule's own `reason`. */
  readonly reason?: string;
  /** The rule itself failed. `action` then follows its `onError`. */
  readonly isFailure?: true;
}

export interface Verdict {
  readonly decision: Decision;
  /** The text with its fixes, even when it is denied. */
  readonly text: string;
  readonly findings: readonly Finding[];
  /** Where a range of the given text lies in the fixed one. */
  readonly locate: (range: Range) => Range;
}

export function findingsTo(action: Action, { findings }: Verdict): Finding[] {
  return findings.filter((finding) => finding.action === action);
}

export function isBlocked({ findings }: Verdict): boolean {
  return findings.some(({ action }) => action === "block");
}
