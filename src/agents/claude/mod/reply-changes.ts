import type { ChangedText } from "../../../engine/review/changes";
import { oneLine } from "../../../engine/text/quote";
import type { LastReply } from "../../../runtime/protocol/slash-command";

const MOST_TEXTS = 20;
const MOST_RULES_NAMED = 4;

/** What the rules have changed in the main agent's latest turn. It holds originals, so it is never stored. */
export class ReplyChanges {
  known: LastReply = { changes: [] };
  private readonly unmarked = new Set<string>();

  add(changes: readonly ChangedText[]): void {
    this.known = { changes: [...this.known.changes, ...changes].slice(-MOST_TEXTS) };
    // A pack stands for its rules.
    for (const rule of changes.flatMap(({ rules }) => rules)) this.unmarked.add(rule.replace(/\/.*/, ""));
  }

  /** After Esc no request can be made, so the host finds the rules when the user asks why. */
  interrupt(original: string | undefined): void {
    this.known = { ...this.known, interrupted: original };
    if (original !== undefined && this.unmarked.size === 0) this.unmarked.add("your rules");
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
