import type { Settings } from "../rules/schema";
import { findingsTo, isBlocked, type Verdict } from "./verdict";
import { blockNotice, redraftReason, ruleNames, warnings } from "./wording";

export interface Delivery {
  readonly text: string;
  /** Says that the text was let through against a rule. */
  readonly caveat?: string;
  readonly notices: readonly string[];
}

/** What is to become of one draft of a reply. */
export interface ReplyPlan extends Delivery {
  /** Present when a new draft is due. The delivery is then for the case that the model gives none. */
  readonly redraftPrompt?: string;
}

/** `redraftsMade` is 0 for the model's first draft. */
export function planReply(verdict: Verdict, redraftsMade: number, settings: Settings): ReplyPlan {
  if (isBlocked(verdict)) return { text: `[${blockNotice(findingsTo("block", verdict))}]`, notices: [] };
  const { text } = verdict;
  const notices = warnings(verdict);
  const broken = findingsTo("redraft", verdict);
  if (broken.length === 0) return { text, notices };

  const delivery =
    settings.whenExhausted === "block"
      ? { text: `[${blockNotice(broken)}]`, notices: [] }
      : { text, notices, caveat: exhaustedNotice(verdict, redraftsMade) };
  return redraftsMade < settings.redrafts ? { ...delivery, redraftPrompt: redraftPrompt(verdict) } : delivery;
}

export function exhaustedNotice(verdict: Verdict, redraftsMade: number): string {
  const tries = redraftsMade === 1 ? "1 redraft" : `${redraftsMade} redrafts`;
  return `This reply still breaks ${ruleNames(findingsTo("redraft", verdict))} after ${tries}.`;
}

function redraftPrompt(verdict: Verdict): string {
  return [
    "You drafted the text below. Nobody has seen it, because it breaks the user's writing rules.",
    `<draft>\n${verdict.text}\n</draft>`,
    redraftReason(verdict),
    "Write the text again so that it follows the rules. Keep its facts, code and formatting. " +
      "Answer with the new text alone: call no tool, and mention neither the draft nor the rules.",
  ].join("\n\n");
}
