import type { CheckContext, Hit } from "../checks/check";
import type { Origin, TimeBudget } from "../deadline";
import { SourceText } from "../document/document";
import { LIMITS, messageOf } from "../limits";
import type { Action, Rule, RuleFinder } from "../rule";
import { overlapping, union } from "../text/range";
import { compatibleFixes, type Fix } from "./fixes";

/** A hit, with the rule that made it and what is to be done about it. */
export interface RuleHit extends Hit {
  readonly rule: Rule;
  readonly action: Action;
}

/** Each rule's finder, or why it could not be loaded. */
export type Finders = ReadonlyMap<Rule, RuleFinder | string>;

export async function loadFinders(rules: readonly Rule[]): Promise<Finders> {
  const finders = new Map<Rule, RuleFinder | string>();
  for (const rule of rules) if (rule.kind === "finder") finders.set(rule, await rule.load().catch(messageOf));
  return finders;
}

/** Runs rules over a text, and sets aside those that fail. With a budget, each has a deadline of its own. */
export class Scanner {
  /** Why each failed rule failed, as the end of a sentence. */
  readonly failures = new Map<Rule, string>();
  private readonly finders = new Map<Rule, RuleFinder>();

  constructor(
    finders: Finders,
    private readonly context: CheckContext,
    private readonly budget?: TimeBudget,
  ) {
    for (const [rule, finder] of finders) {
      if (typeof finder === "string") this.failures.set(rule, finder);
      else this.finders.set(rule, finder);
    }
  }

  /** While there is something to fix, the rules that only report are not run: they review the fixed text. */
  scan(text: string): { hits: RuleHit[]; fixes: Fix[] } {
    const sourceText = new SourceText(text);
    const byRule = new Map<Rule, RuleHit[]>();
    const runWhere = (isDue: (rule: Rule) => boolean): RuleHit[] => {
      for (const [rule, find] of this.finders)
        if (isDue(rule)) byRule.set(rule, this.run(rule, find, sourceText));
      return conceal([...this.finders.keys()].flatMap((rule) => byRule.get(rule) ?? []));
    };
    this.parse(sourceText);
    // What a guard or a block finds must not be quoted by a fix.
    const hits = runWhere(({ action, isGuard }) => action === "fix" || action === "block" || isGuard);
    const fixes = compatibleFixes(text, hits);
    return { fixes, hits: fixes.length > 0 ? hits : runWhere((rule) => !byRule.has(rule)) };
  }

  fail(rule: Rule, cause: string): void {
    this.finders.delete(rule);
    this.failures.set(rule, cause);
  }

  /** Parsing has a deadline of its own, so that hostile Markdown costs one timeout and not one a rule. */
  private parse(text: SourceText): void {
    const readers = [...this.finders.keys()].filter(({ reads }) => reads);
    if (readers.length === 0) return;
    try {
      this.inTime("pack", text, () => readers.map(({ reads }) => reads && text.document(reads)));
    } catch (error) {
      for (const rule of readers) this.fail(rule, `the Markdown could not be read (${messageOf(error)})`);
    }
  }

  private run(rule: Rule, find: RuleFinder, text: SourceText): RuleHit[] {
    try {
      const hits = this.inTime(rule.origin, text, () => find(text, this.context));
      if (hits.length > LIMITS.findings)
        throw new Error(`it found more than the limit of ${LIMITS.findings} places`);
      // Spelled out, since a spread would make each hit several times as large.
      return hits.map(({ start, end, message, edits, mayBeSecret }) => {
        const action = rule.action === "fix" && !edits ? "redraft" : rule.action;
        return { start, end, message, edits, mayBeSecret, rule, action };
      });
    } catch (error) {
      this.fail(rule, messageOf(error));
      return [];
    }
  }

  private inTime<T>(origin: Origin, { source }: SourceText, work: () => T): T {
    return this.budget ? this.budget.run(origin, source, work) : work();
  }
}

/** No message may quote a secret or blocked text, whichever rule it comes from. */
function conceal(hits: RuleHit[]): RuleHit[] {
  const hidden = union(hits.filter(({ rule, action }) => rule.isGuard || action === "block"));
  return hits.map((hit) =>
    hit.rule.isGuard || overlapping(hidden, hit).length === 0
      ? hit
      : { ...hit, message: "This text breaks the rule." },
  );
}
