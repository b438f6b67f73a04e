import type { Decision, Verdict } from "./verdict";

/** A text in a rule's `examples`, and the result that it must have. */
export interface Example {
  readonly input: string;
  readonly output?: string;
  readonly decision?: Decision;
}

/** Whether a rule gave an example's result. */
export interface Grade {
  readonly passes: boolean;
  readonly got: { readonly decision: Decision; readonly output?: string };
  /** Why the rule itself failed, if it did. */
  readonly failure?: string;
}

/** `verdict` is that of the example's own rule alone. */
export function gradeExample({ output, decision }: Example, verdict: Verdict): Grade {
  const got = { decision: verdict.decision, output: verdict.decision === "deny" ? undefined : verdict.text };
  const failure = verdict.findings.find(({ isFailure }) => isFailure)?.message;
  const isAsExpected = (decision ?? got.decision) === got.decision && (output ?? got.output) === got.output;
  return { passes: !failure && isAsExpected, got, failure };
}

/** The example that a text makes, as it is judged now. */
export function exampleFrom({ original: input, text: output, decision }: Verdict): Example {
  return decision === "modify" ? { input, output } : { input, decision };
}
