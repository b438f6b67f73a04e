import type { Capabilities } from "../capabilities";
import type { Config } from "../config";
import type { Rule } from "../rule";
import { expectationsOf } from "./expectations";
import type { Expectations } from "./redraft-fault";
import { type Progress, remainder } from "./stream";
import { type Finding, findingsTo, isBlocked, redraftsAsWarnings, type Verdict } from "./verdict";
import { redraftReason, ruleNames } from "./wording";

/** Within what agents allow: eight continuations of a turn in a row, and 10,000 characters from a hook. */
const MOST_TURNS = 7;
const LONGEST_QUOTED_DRAFT = 7000;

/** How to ask the model for a new draft. */
export interface Redraft {
  readonly retry: Rule["retry"];
  readonly prompt: string;
  /** For a hidden redraft: how many side calls it may take, and what its answer must keep. */
  readonly callsLeft: number;
  readonly expectations: Expectations;
}

/** Where a reply stands among its redrafts. */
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
  settings: Pick<Config, "redrafts" | "whenExhausted">,
): { verdict: Verdict; caveat?: string } {
  if (verdict.decision !== "deny" || isBlocked(verdict) || (canRedraft && redraftsMade < settings.redrafts))
    return { verdict };
  if (settings.whenExhausted === "deliver") {
    return { verdict: redraftsAsWarnings(verdict), caveat: exhaustedNotice(verdict, redraftsMade) };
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
  return redraftsAsWarnings(verdict, ({ end, isHandler }) => cut > 0 && end <= cut && !isHandler);
}

/** How to get a new draft of what has not been released. */
export function redraftOf(
  verdict: Verdict,
  progress: Progress,
  { isLast, redraftsMade }: Attempt,
  { config, capabilities }: { readonly config: Config; readonly capabilities: Capabilities },
): Redraft {
  const broken = findingsTo("redraft", verdict);
  const rest = remainder(verdict, progress);
  // A turn's reason stays in the transcript, where a secret must not go.
  const takesTurn =
    isLast &&
    capabilities.redrafts.includes("turn") &&
    redraftsMade < MOST_TURNS &&
    broken.some(({ retry }) => retry === "turn") &&
    !verdict.findings.some(({ isGuarded, action }) => isGuarded && action !== "fix");
  const draft =
    takesTurn && rest.length > LONGEST_QUOTED_DRAFT ? `…${rest.slice(-LONGEST_QUOTED_DRAFT)}` : rest;
  const expectations = expectationsOf(verdict, verdict.text.length - rest.length, config.rules);
  const prompt = [
    progress.released && !takesTurn
      ? `The user has read the start of your reply, and it stands.\n\n<shown>\n${progress.released}</shown>`
      : "",
    `You ${progress.released ? "went on with" : "drafted"} the text below. Nobody has seen it, because it breaks the user's writing rules.`,
    `<draft>\n${draft}\n</draft>`,
    redraftReason(verdict),
    "Write that text again so that it follows the rules, and mention neither the draft nor the rules. Change only what the rules call for, and keep its facts and code.",
    takesTurn
      ? "Use tools where the rules call for them."
      : "Answer with the new text alone, and call no tool.",
    !takesTurn && expectations.mayBeEmpty ? "If nothing of it is worth keeping, answer with nothing." : "",
  ];
  return {
    retry: takesTurn ? "turn" : "hidden",
    prompt: prompt.filter(Boolean).join("\n\n"),
    callsLeft: config.redrafts - redraftsMade,
    expectations,
  };
}
