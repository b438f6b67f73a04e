import type { Hit } from "../checks/check";
import { timeAllowedFor } from "../deadline";
import { messageOf } from "../limits";
import type { ReviewPorts } from "../ports";
import type { Rule, RuleFinder } from "../rules/rule";
import type { Action } from "../rules/schema";
import { Draft } from "../text/passage";
import { overlapping, union } from "../text/range";
import { compatibleFixes, type Fix } from "./fixes";

export interface RuleHit extends Hit {
  readonly rule: Rule;
  readonly action: Action;
}

const SHARED_PART = 5;

/** Runs rules over a text, each under its own deadline, and sets aside those that fail. */
export class Scanner {
  /** Why each failed rule failed, as the end of a sentence. */
  readonly failures = new Map<Rule, string>();
  private readonly finders = new Map<Rule, RuleFinder>();

  private constructor(private readonly ports: ReviewPorts) {}

  static async of(rules: readonly Rule[], ports: ReviewPorts): Promise<Scanner> {
    const scanner = new Scanner(ports);
    for (const rule of rules) {
      try {
        if (rule.load) scanner.finders.set(rule, await rule.load());
      } catch (error) {
        scanner.fail(rule, messageOf(error));
      }
    }
    return scanner;
  }

  /** While there is something to fix, the rules that only judge are not run: they judge the fixed text. */
  scan(text: string): { hits: RuleHit[]; fixes: Fix[] } {
    const draft = new Draft(text);
    const hits = new Map<Rule, RuleHit[]>();
    const found = (): RuleHit[] => conceal([...this.finders.keys()].flatMap((rule) => hits.get(rule) ?? []));
    // What a guard or a block finds must not be quoted by a fix.
    this.runAll(draft, hits, ({ action, isGuard }) => action === "fix" || action === "block" || isGuard);
    const fixes = compatibleFixes(text, found());
    if (fixes.length > 0) return { hits: [], fixes };
    this.runAll(draft, hits, (rule) => !hits.has(rule));
    return { hits: found(), fixes };
  }

  fail(rule: Rule, cause: string): void {
    this.finders.delete(rule);
    this.failures.set(rule, cause);
  }

  private runAll(draft: Draft, hits: Map<Rule, RuleHit[]>, isDue: (rule: Rule) => boolean): void {
    const due = [...this.finders].filter(([rule]) => isDue(rule));
    if (due.length === 0) return;
    try {
      // Each deadline costs a thread, so the rules first share a short one.
      this.ports.deadline(Math.ceil(timeAllowedFor(draft.source) / SHARED_PART), () => {
        for (const [rule, find] of due) hits.set(rule, this.hitsOf(rule, find, draft));
      });
    } catch {
      this.parse(draft);
      for (const [rule, find] of due)
        if (!hits.has(rule) && this.finders.has(rule)) hits.set(rule, this.run(rule, find, draft));
    }
  }

  /** Parsing has a deadline of its own, so that hostile Markdown costs one timeout and not one a rule. */
  private parse(draft: Draft): void {
    const readers = [...this.finders.keys()].filter(({ reads }) => reads);
    if (readers.length === 0) return;
    try {
      this.ports.deadline(timeAllowedFor(draft.source), () =>
        readers.map(({ reads }) => reads && draft.passage(reads)),
      );
    } catch (error) {
      for (const rule of readers) this.fail(rule, `the Markdown could not be read (${messageOf(error)})`);
    }
  }

  private run(rule: Rule, find: RuleFinder, draft: Draft): RuleHit[] {
    try {
      return this.ports.deadline(timeAllowedFor(draft.source), () => this.hitsOf(rule, find, draft));
    } catch (error) {
      this.fail(rule, messageOf(error));
      return [];
    }
  }

  private hitsOf(rule: Rule, find: RuleFinder, draft: Draft): RuleHit[] {
    // Spelled out, since a spread would make each of what may be millions several times as large.
    return find(draft, this.ports.now()).map(({ start, end, message, edits, mayBeSecret }) => {
      const action = rule.action === "fix" && !edits ? "redraft" : rule.action;
      return { start, end, message, edits, mayBeSecret, rule, action };
    });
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
