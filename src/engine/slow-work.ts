import { checkNamed } from "./checks";
import type { CheckContext } from "./checks/check";
import { flagsFor } from "./checks/patterns";
import { type Deadline, type Origin, TimeBudget } from "./deadline";
import { messageOf } from "./limits";
import { applyFixes, type FixedText } from "./review/apply-fixes";
import type { ReviewContext } from "./review/context";
import { loadFinders, Scanner } from "./review/scan";
import { createRule, type Rule, type RuleSource } from "./rule";

// Users' regular expressions can take seconds. Work that misses a short deadline is handed to another thread,
// where there is one, so that one session's slow rules do not hold up the others. It is plain data for that reason.

/** Ample for ordinary rules on an ordinary text. Each deadline costs a thread, so all the work first shares this one. */
const QUICK_MS = 250;
/** A longer text would miss that deadline anyway. */
const LONGEST_QUICK_TEXT = 50_000;

/** A nudge's `matches`. */
export interface Pattern {
  readonly source: string;
  readonly flags: string;
  readonly origin: Origin;
}

/** Whether a pattern matched, or why that is not known. */
export type PatternResult = boolean | { readonly failure: string };

/** A piece of work on a text, in a form that can be sent to a thread. */
export type SlowTask = { readonly text: string } & (
  | { readonly kind: "fixes"; readonly rules: readonly RuleSource[]; readonly context: CheckContext }
  | { readonly kind: "patterns"; readonly patterns: readonly Pattern[] }
);

/** Port: has another thread call `runSlowTask`. */
export type RunApart = (task: SlowTask) => Promise<unknown>;

export async function fixText(
  text: string,
  rules: readonly Rule[],
  checkContext: CheckContext,
  context: ReviewContext,
): Promise<FixedText> {
  const finders = await loadFinders(rules);
  const run = (budget?: TimeBudget): FixedText =>
    applyFixes(text, new Scanner(finders, checkContext, budget));
  if (finders.size === 0) return run();
  const sources = [...finders.keys()].map(({ keys, origin }) => ({ keys, origin }));
  return quicklyOrApart({ kind: "fixes", text, rules: sources, context: checkContext }, run, context);
}

export async function testPatterns(
  text: string,
  patterns: readonly Pattern[],
  context: ReviewContext,
): Promise<PatternResult[]> {
  if (patterns.length === 0) return [];
  return quicklyOrApart(
    { kind: "patterns", text, patterns },
    (budget) => matchEach(text, patterns, budget),
    context,
  );
}

/** Does a task with a deadline for each entry. */
export async function runSlowTask(task: SlowTask, deadline: Deadline): Promise<unknown> {
  const budget = new TimeBudget(deadline);
  if (task.kind === "patterns") return matchEach(task.text, task.patterns, budget);
  return applyFixes(task.text, new Scanner(await loadFinders(rulesFrom(task.rules)), task.context, budget));
}

/** Makes rules again in the thread that their sources were sent to. */
export function rulesFrom(sources: readonly (RuleSource & Pick<Rule, "outer">)[]): Rule[] {
  return sources.flatMap(({ keys, origin, outer }) => {
    const check = checkNamed(keys.check);
    return check ? { ...createRule(check, keys, origin), outer } : [];
  });
}

/** `run` without a budget sets no deadlines of its own. */
async function quicklyOrApart<Result>(
  task: SlowTask,
  run: (budget?: TimeBudget) => Result,
  { deadline, runApart }: ReviewContext,
): Promise<Result> {
  if (task.text.length <= LONGEST_QUICK_TEXT) {
    try {
      return deadline(QUICK_MS, () => run());
    } catch {
      // It is tried again below, where the slow entry can be told from the others.
    }
  }
  const runHere = (): Result => run(new TimeBudget(deadline));
  return runApart ? (runApart(task) as Promise<Result>).catch(runHere) : runHere();
}

function matchEach(text: string, patterns: readonly Pattern[], budget?: TimeBudget): PatternResult[] {
  return patterns.map(({ source, flags, origin }) => {
    const test = (): boolean => new RegExp(source, flagsFor(source, flags)).test(text);
    try {
      return budget ? budget.run(origin, text, test) : test();
    } catch (error) {
      return { failure: messageOf(error) };
    }
  });
}
