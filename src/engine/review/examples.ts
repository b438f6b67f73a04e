import type { AgentEvent } from "../events/event";
import type { Rule } from "../rule";
import { contextOfExample, exampleCall, type ExampleSetting } from "../session/examples";
import type { ReviewContext } from "./context";
import { coversPath, reviewFile } from "./file-change";
import { review } from "./review";
import { type Decision, fixesAsCorrections, type Verdict } from "./verdict";

/** A text in a rule's `examples`, and the result that it must have. */
export interface Example extends ExampleSetting {
  readonly input: string;
  /** The path of the file that it is written to. Without one, it is a reply, or a commit's message for a rule on those alone. */
  readonly file?: string;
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

/** The verdict of one rule on one of its examples. */
export async function reviewExample(example: Example, given: Rule, base: ReviewContext): Promise<Verdict> {
  // An example's paths start where the rule's own globs do, whichever package of a monorepo it is run in.
  const rule = { ...given, outer: given.outer && { command: given.outer.command } };
  const { input, file } = example;
  const context = await contextOfExample(example, eventOf(example, rule, base), base);
  const run = (text: string, rules: readonly Rule[]): Promise<Verdict> => review(text, rules, context);
  if (!file) return run(input, [rule]);
  return fixesAsCorrections(await reviewFile(input, file, coversPath(rule, file) ? [rule] : [], run));
}

function eventOf({ input, file }: Example, { on }: Rule, { tools }: ReviewContext): AgentEvent {
  if (file)
    return {
      type: "tool-call",
      call: exampleCall({ kind: "write", path: file, content: input }, file, tools),
    };
  const line = "git commit";
  return on.every((channel) => channel === "commit")
    ? { type: "tool-call", call: exampleCall({ kind: "shell", line, dialect: "posix" }, line, tools) }
    : { type: "reply", text: input, isLast: true, redraftsMade: 0 };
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
