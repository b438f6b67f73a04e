import type { Settings } from "../../config/schema/rule";
import type { Rule } from "../rule";
import { type Progress, remainder } from "./stream";
import { type Finding, findingsTo, isBlocked, soften, type Verdict } from "./verdict";
import { redraftReason, ruleNames } from "./wording";

/** Claude Code lets a turn be continued eight times in a row, and cuts the context that a hook adds at 10,000. */
const MOST_TURNS = 7;
const LONGEST_QUOTED_DRAFT = 7000;

export interface Redraft {
  readonly retry: Rule["retry"];
  readonly prompt: string;
}

export interface Attempt {
  /** 0 for the model's first draft. */
  readonly redraftsMade: number;
  /** False when the model has already failed to give a new draft. */
  readonly canRedraft?: boolean;
  /** A new step can follow only the message that ends a turn. */
  readonly isLast?: boolean;
}

/** A verdict once the cap on redrafts is applied. It is a denial only if it is a block, or a redraft is due. */
export function applyCap(
  verdict: Verdict,
  { redraftsMade, canRedraft = true }: Attempt,
  settings: Settings,
): { verdict: Verdict; caveat?: string } {
  if (verdict.decision !== "deny" || isBlocked(verdict) || (canRedraft && redraftsMade < settings.redrafts))
    return { verdict };
  if (settings.whenExhausted === "deliver") {
    return { verdict: soften(verdict), caveat: exhaustedNotice(verdict, redraftsMade) };
  }
  const findings = verdict.findings.map((each): Finding =>
    each.action === "redraft" ? { ...each, action: "block" } : each,
  );
  return { verdict: { ...verdict, findings } };
}

export function exhaustedNotice(verdict: Verdict, redraftsMade: number): string {
  const tries = redraftsMade === 1 ? "1 redraft" : `${redraftsMade} redrafts`;
  return `This reply still breaks ${ruleNames(findingsTo("redraft", verdict))} after ${tries}.`;
}

/** What is on screen stands, so a finding there can only be a warning. */
export function pastReleased(verdict: Verdict, { cut }: Progress): Verdict {
  return soften(verdict, ({ end, isHandler }) => cut > 0 && end <= cut && !isHandler);
}

/** How to get a new draft of what has not been released. */
export function redraftOf(verdict: Verdict, progress: Progress, { isLast, redraftsMade }: Attempt): Redraft {
  const broken = findingsTo("redraft", verdict);
  const rest = remainder(verdict, progress);
  // A turn's reason stays in the transcript, where a secret must not go.
  const takesTurn =
    isLast &&
    redraftsMade < MOST_TURNS &&
    broken.some(({ retry }) => retry === "turn") &&
    !verdict.findings.some(({ isGuarded, action }) => isGuarded && action !== "fix");
  const draft =
    takesTurn && rest.length > LONGEST_QUOTED_DRAFT ? `…${rest.slice(-LONGEST_QUOTED_DRAFT)}` : rest;
  const prompt = [
    progress.released && !takesTurn
      ? `The user has read the start of your reply, and it stands.\n\n<shown>\n${progress.released}</shown>`
      : "",
    `You ${progress.released ? "went on with" : "drafted"} the text below. Nobody has seen it, because it breaks the user's writing rules.`,
    `<draft>\n${draft}\n</draft>`,
    redraftReason(verdict),
    "Write that text again so that it follows the rules, and mention neither the draft nor the rules. Keep its facts, code and formatting.",
    takesTurn
      ? "Use tools where the rules call for them."
      : "Answer with the new text alone, and call no tool.",
  ];
  return { retry: takesTurn ? "turn" : "hidden", prompt: prompt.filter(Boolean).join("\n\n") };
}
