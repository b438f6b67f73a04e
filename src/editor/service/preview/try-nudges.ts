import { everySetIn } from "../../../engine/conditions/conditions";
import { type Facts, whyNot } from "../../../engine/conditions/evaluate";
import type { Situation } from "../../../engine/conditions/situation";
import { messageOf } from "../../../engine/limits";
import type { Nudge } from "../../../engine/nudges/nudge";
import { type NudgePreview, previewNudge } from "../../../engine/nudges/preview";
import { listOf } from "../../../engine/shell/match";
import type { SampleResult } from "../../messages";

/** What one nudge does about a sample. */
export interface NudgeTrial {
  readonly nudge: Nudge;
  /** Present if it fires. */
  readonly message?: NudgePreview;
  /** Why it does not, as the end of a sentence. */
  readonly silence?: string;
  /** It would fire if its own conditions held, whatever its exceptions. */
  readonly isAimedAt: boolean;
}

/** Conditions on ages, the context and commands count as holding, as in a gate's examples. */
export async function tryNudges(nudges: readonly Nudge[], situation: Situation): Promise<NudgeTrial[]> {
  const events = situation.call ? ["tool-call", "tool-result"] : [situation.event?.type];
  const trials: NudgeTrial[] = [];
  for (const nudge of nudges.filter(({ on }) => events.includes(on)))
    trials.push(await tryNudge(nudge, situation));
  return trials;
}

async function tryNudge(nudge: Nudge, situation: Situation): Promise<NudgeTrial> {
  const { when = {}, origin, message } = nudge;
  const facts: Facts = {};
  try {
    const unmet = await whyNot(when, { situation, facts, origin, message });
    if (unmet === undefined) {
      const filled = message?.replaceAll("{change}", () => facts.change ?? "{change}");
      return {
        nudge,
        isAimedAt: true,
        message: previewNudge(filled ? { ...nudge, message: filled } : nudge),
      };
    }
    const isExcepted = unmet.startsWith('"not"');
    const silence = isExcepted ? "its exception holds" : unmet.split(" does not hold: ").at(-1);
    return { nudge, silence, isAimedAt: isExcepted || /^"(?:branch|passed|ran)"/.test(unmet) };
  } catch (error) {
    return { nudge, silence: `it failed: ${messageOf(error)}`, isAimedAt: false };
  }
}

/** What the nudges that are aimed at the sample want to know of the session. */
export function questionsOf(trials: readonly NudgeTrial[]): SampleResult["asks"] {
  const sets = trials.flatMap(({ nudge, isAimedAt }) => (isAimedAt ? everySetIn(nudge.when) : []));
  return {
    commands: [...new Set(sets.flatMap(({ passed, ran }) => [...listOf(passed), ...listOf(ran)]))],
    branch: sets.some(({ branch }) => branch !== undefined),
  };
}

export function caveatsOf(trials: readonly NudgeTrial[]): string[] {
  return trials.flatMap(({ nudge: { id, when, run }, isAimedAt, message }) => {
    const isAssumed = everySetIn(when).some(
      ({ succeeds, olderThan, newerThan, unchangedFor, contextAbove }) =>
        (succeeds ?? olderThan ?? newerThan ?? unchangedFor ?? contextAbove) !== undefined,
    );
    return [
      ...(isAimedAt && isAssumed
        ? [`${id} has a condition on a command, a file's age or the context. It was taken to hold.`]
        : []),
      ...(message && run ? [`${id} would run a command. It was not run here.`] : []),
    ];
  });
}
