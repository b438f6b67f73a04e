import type { Hit } from "../checks/check";
import { timeAllowedFor } from "../deadline";
import { SourceText } from "../document/document";
import { LIMITS, messageOf } from "../limits";
import type { Action, Rule, RuleFinder } from "../rule";
import { overlapping, union } from "../text/range";
import { checkContextOf, type ReviewContext } from "./context";
import { compatibleFixes, type Fix } from "./fixes";

/** A hit, with the rule that made it and what is to be done about it. */
export interface RuleHit extends Hit {
  readonly rule: Rule;
  readonly action: Action;
}

/** Ample for an ordinary text. A longer one gets a deadline for each rule at once. */
const SHARED_DEADLINE = { ms: 250, longestText: 50_000 };

/** Runs rules over a text, each under its own deadline, and sets aside those that fail. */
export class Scanner {
  /** Why each failed rule failed, as the end of a sentence. */
  readonly failures = new Map<Rule, string>();
  private readonly finders = new Map<Rule, RuleFinder>();
  private sharesDeadline = false;

  private constructor(private readonly context: ReviewContext) {}

  static async of(rules: readonly Rule[], context: ReviewContext): Promise<Scanner> {
    const scanner = new Scanner(context);
    for (const rule of rules) {
      try {
        if (rule.kind === "finder") scanner.finders.set(rule, await rule.load());
      } catch (error) {
        scanner.fail(rule, messageOf(error));
      }
    }
    return scanner;
  }

  /** Each deadline costs a thread, so all the scans of `work` first share a short one. If that fails, it runs again. */
  withSharedDeadline<T>(text: string, work: () => T): T {
    if (this.finders.size === 0 || text.length > SHARED_DEADLINE.longestText) return work();
    try {
      this.sharesDeadline = true;
      return this.context.deadline(SHARED_DEADLINE.ms, work);
    } catch {
      this.sharesDeadline = false;
      return work();
    }
  }

  /** While there is something to fix, the rules that only report are not run: they review the fixed text. */
  scan(text: string): { hits: RuleHit[]; fixes: Fix[] } {
    const sourceText = new SourceText(text);
    const hits = new Map<Rule, RuleHit[]>();
    const runWhere = (isDue: (rule: Rule) => boolean): RuleHit[] => {
      for (const [rule, find] of this.finders)
        if (isDue(rule)) hits.set(rule, this.run(rule, find, sourceText));
      return conceal([...this.finders.keys()].flatMap((rule) => hits.get(rule) ?? []));
    };
    this.parse(sourceText);
    // What a guard or a block finds must not be quoted by a fix.
    const fixes = compatibleFixes(
      text,
      runWhere(({ action, isGuard }) => action === "fix" || action === "block" || isGuard),
    );
    return { fixes, hits: fixes.length > 0 ? [] : runWhere((rule) => !hits.has(rule)) };
  }

  fail(rule: Rule, cause: string): void {
    this.finders.delete(rule);
    this.failures.set(rule, cause);
  }

  /** Parsing has a deadline of its own, so that hostile Markdown costs one timeout and not one a rule. */
  private parse(sourceText: SourceText): void {
    const readers = [...this.finders.keys()].filter(({ reads }) => reads);
    if (readers.length === 0) return;
    this.attempt(
      sourceText,
      () => readers.map(({ reads }) => reads && sourceText.document(reads)),
      (cause) => readers.forEach((rule) => this.fail(rule, `the Markdown could not be read (${cause})`)),
    );
  }

  private run(rule: Rule, find: RuleFinder, sourceText: SourceText): RuleHit[] {
    const hits = this.attempt(
      sourceText,
      () => find(sourceText, checkContextOf(this.context)),
      (cause) => this.fail(rule, cause),
    );
    if (hits.length > LIMITS.findings) {
      this.fail(rule, `it found more than the limit of ${LIMITS.findings} places`);
      return [];
    }
    // Spelled out, since a spread would make each hit several times as large.
    return hits.map(({ start, end, message, edits, mayBeSecret }) => {
      const action = rule.action === "fix" && !edits ? "redraft" : rule.action;
      return { start, end, message, edits, mayBeSecret, rule, action };
    });
  }

  private attempt<T>({ source }: SourceText, work: () => T[], onFailure: (cause: string) => void): T[] {
    try {
      return this.sharesDeadline ? work() : this.context.deadline(timeAllowedFor(source), work);
    } catch (error) {
      onFailure(messageOf(error));
      return [];
    }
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
