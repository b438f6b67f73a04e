import type { Proposal } from "../../config/import/instructions/instruction";
import { proposalFor } from "../../config/import/instructions";
import { statementsIn } from "../../config/import/instructions/statements";

/** A longer prompt is a task, or pasted text, whose "do not" holds for that task alone. */
const LONGEST_PROMPT = 600;

/** The words with which people correct an agent. */
const CORRECTS =
  /\b(?:stop|quit|never|always|again|don['’]?t|do not|no|not|avoid|instead|I (?:said|told|asked)|why (?:do|did|are) you)\b/i;
const IS_FOR_NOW =
  /\b(?:yet|for now|(?:right|just) now|this time|for this|in this (?:case|one|file|step|pr|commit)|here|today|at the moment|until|for the moment)\b/i;
/** A slash command's expansion, or what an editor adds to a prompt. */
const TAGGED = /<([a-z]+[_-][\w-]+)>[^]*?<\/\1>/g;

/** The sentences of a typed prompt that correct the agent for good, and that a rule can enforce. */
export function correctionsIn(prompt: string): { words: string; proposal: Proposal }[] {
  const typed = prompt.length > 10 * LONGEST_PROMPT ? "" : prompt.replace(TAGGED, "");
  if (typed.length > LONGEST_PROMPT || !CORRECTS.test(typed)) return [];
  return statementsIn(typed).flatMap(({ text: words }) => {
    const proposal = CORRECTS.test(words) && !IS_FOR_NOW.test(words) ? proposalFor(words) : undefined;
    return proposal ? { words, proposal } : [];
  });
}
