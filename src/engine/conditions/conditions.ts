import type { EffectName } from "../shell/effects";

type OneOrMany = string | readonly string[];

/** The `when` of a rule or a nudge. All of its keys must hold. See docs/conditions.md. */
export interface Conditions {
  // On the tool call.
  readonly tool?: OneOrMany;
  readonly runs?: OneOrMany;
  readonly with?: OneOrMany;
  readonly does?: EffectName | readonly EffectName[];
  readonly matches?: string;
  readonly ignoreCase?: boolean;
  readonly writes?: OneOrMany;
  readonly exists?: boolean;
  readonly weakensTests?: boolean;
  // On the session.
  readonly passed?: OneOrMany;
  readonly ran?: OneOrMany;
  readonly read?: OneOrMany;
  readonly changed?: OneOrMany;
  readonly asked?: string;
  readonly branch?: OneOrMany;
  readonly agent?: "main" | "subagent";
  readonly shorterThan?: number;
  // For nudges alone.
  readonly olderThan?: { readonly path: string; readonly days: number };
  readonly newerThan?: { readonly path: string; readonly than: string; readonly days: number };
  readonly unchangedFor?: { readonly path: string; readonly prompts: number };
  readonly contextAbove?: number;
  readonly succeeds?: string;

  /** These do not all hold. */
  readonly not?: Conditions;
}

/** A `when` and all that lie in its `not`. */
export function everySetIn(when: Conditions | undefined): Conditions[] {
  return when ? [when, ...everySetIn(when.not)] : [];
}

export function readsSession(when: Conditions | undefined): boolean {
  return everySetIn(when).some(
    ({ passed, ran, read, changed, asked, weakensTests }) =>
      (passed ?? ran ?? read ?? changed ?? asked ?? weakensTests) !== undefined,
  );
}
