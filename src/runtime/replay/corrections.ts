import { correctionsIn } from "./correction-sentences";
import type { Proposal } from "../../config/import/instructions/instruction";
import type { Entries } from "../../engine/replay/coverage";
import { hiddenRanges } from "../../engine/review/secrecy";
import { OFFLINE_CONTEXT } from "../offline-context";
import { findSessions } from "./history";
import { type ReplayOptions, SessionWalker } from "./session-walker";

/** Once may be a whim. */
const LEAST_TIMES = 2;
const MOST_WORDINGS = 3;

/** Something that the user keeps telling the agent, and the entries that would enforce it. These names are public. */
export interface Correction {
  /** The prompts in which it was typed. */
  readonly times: number;
  /** A few of the ways in which it was put. */
  readonly wordings: readonly string[];
  readonly proposal: Proposal;
}

/** The corrections in past prompts that `inForce` does not enforce yet, the most frequent first. */
export async function findCorrections(inForce: Entries, options: ReplayOptions): Promise<Correction[]> {
  const found = new Map<string, { times: number; wordings: Set<string>; proposal: Proposal }>();
  const enforced = new Set([...inForce.rules, ...inForce.nudges].map(({ id }) => id));

  async function note(prompt: string): Promise<void> {
    const inPrompt = new Map(correctionsIn(prompt).map((each) => [idsOf(each.proposal).join(" "), each]));
    for (const [key, { words, proposal }] of inPrompt) {
      if (isEnforced(proposal, enforced)) continue;
      // The sentence becomes the rule's reason, so one with a secret is of no use.
      if ((await hiddenRanges(words, inForce.rules, OFFLINE_CONTEXT))?.length !== 0) continue;
      const known = found.get(key) ?? { times: 0, wordings: new Set(), proposal };
      found.set(key, known);
      known.times++;
      if (known.wordings.size < MOST_WORDINGS) known.wordings.add(words);
    }
  }

  const walker = new SessionWalker(await findSessions(options), options);
  await walker.walk(["prompt"], () => async ({ events }, counts) => {
    for (const event of events)
      if (counts && event.type === "prompt" && event.isTyped) await note(event.text);
  });
  return [...found.values()]
    .filter(({ times }) => times >= LEAST_TIMES)
    .sort((a, b) => b.times - a.times)
    .map((each) => ({ ...each, wordings: [...each.wordings] }));
}

/** Entries that do the same have the same id, however the sentence was put. */
function idsOf({ use, rules, nudges }: Proposal): string[] {
  return [...use, ...[...rules, ...nudges].map(({ id }) => String(id))];
}

function isEnforced(proposal: Proposal, enforced: ReadonlySet<string>): boolean {
  return idsOf(proposal).every(
    (id) => enforced.has(id) || [...enforced].some((each) => each.startsWith(`${id}/`)),
  );
}
