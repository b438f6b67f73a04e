import type { Hit } from "../checks/check";
import { type Deadline, timeAllowedFor } from "../deadline";
import { messageOf } from "../limits";
import type { Rule } from "../rules/rule";
import type { Action } from "../rules/schema";
import { Draft, type Scope } from "../text/passage";
import { overlapping, union } from "../text/range";

export interface RuleHit extends Hit {
  readonly rule: Rule;
  readonly action: Action;
}

/** Runs rules over a text, each under its own deadline, and sets aside those that fail. */
export class Scanner {
  /** Why each failed rule failed, as the end of a sentence. */
  readonly failures = new Map<Rule, string>();

  constructor(
    private readonly rules: readonly Rule[],
    private readonly deadline: Deadline,
  ) {}

  scan(text: string): RuleHit[] {
    const draft = new Draft(text);
    this.parse(draft);
    return conceal(this.working().flatMap((rule) => this.run(rule, draft)));
  }

  private working(): Rule[] {
    return this.rules.filter((rule) => !this.failures.has(rule));
  }

  /** Parsing has a deadline of its own, so that hostile Markdown costs one timeout and not one a rule. */
  private parse(draft: Draft): void {
    const readers = this.working().filter(({ reads }) => reads);
    const scopes = new Set(readers.map(({ reads }) => reads as Scope));
    if (scopes.size === 0) return;
    try {
      this.deadline(timeAllowedFor(draft.source), () => Array.from(scopes, (scope) => draft.passage(scope)));
    } catch (error) {
      for (const rule of readers)
        this.failures.set(rule, `the Markdown could not be read (${messageOf(error)})`);
    }
  }

  private run(rule: Rule, draft: Draft): RuleHit[] {
    try {
      const hits = this.deadline(timeAllowedFor(draft.source), () => rule.find(draft));
      return hits.map((hit) => ({ ...hit, rule, action: actionFor(rule, hit) }));
    } catch (error) {
      this.failures.set(rule, messageOf(error));
      return [];
    }
  }
}

function actionFor({ action = "fix" }: Rule, { edits }: Hit): Action {
  return action === "fix" && !edits ? "redraft" : action;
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
