import type { Hit } from "../checks/check";
import { timeAllowedFor } from "../deadline";
import { messageOf } from "../limits";
import type { ReviewPorts } from "../ports";
import type { Rule, RuleFinder } from "../rules/rule";
import type { Action } from "../rules/schema";
import { Draft } from "../text/passage";
import { overlapping, union } from "../text/range";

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

  scan(text: string): RuleHit[] {
    const draft = new Draft(text);
    const hits = new Map<Rule, RuleHit[]>();
    try {
      // Each deadline costs a thread, so the rules first share a short one.
      this.ports.deadline(Math.ceil(timeAllowedFor(text) / SHARED_PART), () => {
        for (const [rule, find] of this.finders) hits.set(rule, this.hitsOf(rule, find, draft));
      });
    } catch {
      this.parse(draft);
      for (const [rule, find] of this.finders)
        if (!hits.has(rule)) hits.set(rule, this.run(rule, find, draft));
    }
    return conceal([...hits.values()].flat());
  }

  fail(rule: Rule, cause: string): void {
    this.finders.delete(rule);
    this.failures.set(rule, cause);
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
    return find(draft, this.ports.now()).map((hit) => ({
      ...hit,
      rule,
      action: rule.action === "fix" && !hit.edits ? "redraft" : rule.action,
    }));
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
