import type { ChangedText } from "../../../engine/review/changes";
import { oneLine } from "../../../engine/text/quote";

const MOST_TEXTS = 20;
const MOST_RULES_NAMED = 4;

/** What the rules have changed in the main agent's latest turn. It holds originals, so it is never stored. */
export class ReplyChanges {
  changes: readonly ChangedText[] = [];
  private readonly unmarked = new Set<string>();

  add(changes: readonly ChangedText[]): void {
    this.changes = [...this.changes, ...changes].slice(-MOST_TEXTS);
    // A pack stands for its rules.
    for (const rule of changes.flatMap(({ rules }) => rules)) this.unmarked.add(rule.replace(/\/.*/, ""));
  }

  /** The line that marks a changed reply, once. */
  takeMark(): string | undefined {
    const rules = [...this.unmarked];
    this.unmarked.clear();
    if (rules.length === 0) return undefined;
    const named = rules.slice(0, MOST_RULES_NAMED).map(oneLine).join(", ");
    const more = rules.length > MOST_RULES_NAMED ? ` and ${rules.length - MOST_RULES_NAMED} more` : "";
    return `Changed by ${named}${more}. See /copydesk why`;
  }
}
