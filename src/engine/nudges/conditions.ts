import type { Nudge } from "../../config/schema/nudge";
import { timeAllowedFor } from "../deadline";
import type { Invocation } from "../shell/invocations";
import { isRunOf, listOf, matchesGlob } from "../shell/match";
import type { Moment, NudgePorts } from "./ports";

const DAY = 86_400_000;

/** What the conditions found out, for the message's placeholders. */
export interface Facts {
  days?: number;
  prompts?: number;
}

/** Whether the event is of the kind that the nudge is about. It touches neither disk nor process. */
export function concerns(
  { when = {} }: Nudge,
  moment: Moment,
  invocations: () => readonly Invocation[],
  { deadline }: NudgePorts,
): boolean {
  const { tool, runs, matches, ignoreCase } = when;
  if (
    tool &&
    !listOf(tool)
      .flatMap((each) => each.split("|"))
      .some((glob) => matchesGlob(glob, moment.tool ?? ""))
  )
    return false;
  if (
    runs &&
    !invocations().some((each) => listOf(runs).some((one) => isRunOf(each, one, listOf(when.with))))
  )
    return false;
  return (
    !matches ||
    deadline(timeAllowedFor(moment.subject), () =>
      new RegExp(matches, ignoreCase ? "i" : "").test(moment.subject),
    )
  );
}

/** The facts, if the conditions on files and on the context hold. */
export async function observe(
  { id, when = {} }: Nudge,
  moment: Moment,
  ports: NudgePorts,
): Promise<Facts | undefined> {
  const { olderThan, newerThan, unchangedFor, contextAbove } = when;
  const facts: Facts = {};
  // This one goes first, because it counts prompts whether or not the others hold.
  if (unchangedFor) {
    const key = JSON.stringify(["unchanged", moment.session, id, await ports.changedAt(unchangedFor.path)]);
    facts.prompts = await (moment.event === "UserPromptSubmit"
      ? ports.tally.increment(key)
      : promptsSince(key, moment, ports));
    if (facts.prompts < unchangedFor.prompts) return undefined;
  }
  const spans = [
    olderThan && {
      days: olderThan.days,
      from: await ports.changedAt(olderThan.path),
      to: ports.now().getTime(),
    },
    newerThan && {
      days: newerThan.days,
      from: await ports.changedAt(newerThan.than),
      to: await ports.changedAt(newerThan.path),
    },
  ];
  for (const { days, from, to } of spans.filter((span) => span !== undefined)) {
    if (from === undefined || to === undefined || to - from <= days * DAY) return undefined;
    facts.days = Math.floor((to - from) / DAY);
  }
  return contextAbove === undefined || ((await ports.contextPercent()) ?? -1) > contextAbove
    ? facts
    : undefined;
}

export const promptsKey = ({ session }: Moment): string => `prompts ${session}`;

/** On other events, the prompts since this state of the file was first seen. */
async function promptsSince(key: string, moment: Moment, { tally }: NudgePorts): Promise<number> {
  const isNewPrompt = (await tally.increment(`${key} ${await tally.count(promptsKey(moment))}`)) === 1;
  return isNewPrompt ? tally.increment(key) : tally.count(key);
}
