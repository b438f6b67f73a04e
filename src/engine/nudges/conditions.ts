import { type Deadline, timeAllowedFor } from "../deadline";
import type { EventContext } from "../events/context";
import type { Invocation } from "../shell/invocations";
import { isRunOf, listOf, matchesGlob } from "../shell/match";
import type { Conditions, Nudge, NudgeEvent } from "./nudge";

const DAY = 86_400_000;

/** What the conditions found out, for the message's placeholders. */
export interface Facts {
  days?: number;
  prompts?: number;
}

/** The names that a `tool` condition lists. */
export function toolGlobs({ tool }: Conditions): string[] {
  return listOf(tool).flatMap((each) => each.split("|"));
}

/** Whether the event is of the kind that the conditions are about. It touches neither disk nor process. */
export function matchesEvent(
  when: Conditions,
  event: NudgeEvent,
  invocations: () => readonly Invocation[],
  deadline: Deadline,
): boolean {
  const { tool, runs, matches, ignoreCase } = when;
  const call = "call" in event ? event.call : undefined;
  if (tool && !toolGlobs(when).some((glob) => matchesGlob(glob, call?.name ?? ""))) return false;

  const isListed = (invocation: Invocation): boolean =>
    listOf(runs).some((one) => isRunOf(invocation, one, listOf(when.with)));
  if (runs && !invocations().some(isListed)) return false;

  if (!matches) return true;
  const subject = event.type === "prompt" ? event.text : (call?.subject ?? "");
  return deadline(timeAllowedFor(subject), () => new RegExp(matches, ignoreCase ? "i" : "").test(subject));
}

/** The facts, if the conditions on files and on the context hold. */
export async function factsIfHolding(
  { id, when = {} }: Nudge,
  event: NudgeEvent,
  context: EventContext,
): Promise<Facts | undefined> {
  const { olderThan, newerThan, unchangedFor, contextAbove } = when;
  const { changedAt, store, sessionId } = context;
  const facts: Facts = {};
  // This one goes first, because it counts prompts whether or not the others hold.
  if (unchangedFor) {
    const key = JSON.stringify(["unchanged", sessionId, id, await changedAt(unchangedFor.path)]);
    facts.prompts = await (event.type === "prompt" ? store.increment(key) : promptsSince(key, context));
    if (facts.prompts < unchangedFor.prompts) return undefined;
  }

  const spans = [
    olderThan && { days: olderThan.days, from: await changedAt(olderThan.path), to: context.now().getTime() },
    newerThan && {
      days: newerThan.days,
      from: await changedAt(newerThan.than),
      to: await changedAt(newerThan.path),
    },
  ];
  for (const { days, from, to } of spans.filter((span) => span !== undefined)) {
    if (from === undefined || to === undefined || to - from <= days * DAY) return undefined;
    facts.days = Math.floor((to - from) / DAY);
  }

  if (contextAbove === undefined) return facts;
  const percent = await context.contextPercent();
  return percent !== undefined && percent > contextAbove ? facts : undefined;
}

export const promptsKey = (sessionId: string): string => `prompts ${sessionId}`;

/** On other events, the prompts since this state of the file was first seen. */
async function promptsSince(key: string, { store, sessionId }: EventContext): Promise<number> {
  const promptNumber = await store.count(promptsKey(sessionId));
  const isNewPrompt = (await store.increment(`${key} ${promptNumber}`)) === 1;
  return isNewPrompt ? store.increment(key) : store.count(key);
}
