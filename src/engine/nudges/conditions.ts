import type { EventContext } from "../events/context";
import type { ToolCall } from "../events/tool";
import type { ReviewContext } from "../review/context";
import { EFFECTS } from "../shell/effects";
import type { Invocation } from "../shell/invocation";
import { isRunOf, listOf, matchesGlob } from "../shell/match";
import type { Places } from "../shell/paths";
import { type PatternResult, testPatterns } from "../slow-work";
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

/** Whether a call is of one of the named tools. Naming a tool that runs commands covers the agent's other shells too. */
function isOfTool(call: ToolCall, globs: readonly string[]): boolean {
  return [call.name, ...(call.aliases ?? [])].some((name) => globs.some((glob) => matchesGlob(glob, name)));
}

/** A message such as "Use uv run pytest" must not stop the very command that it asks for. */
function recommends({ message = "" }: Nudge, launcher: string | undefined): boolean {
  if (launcher === undefined) return false;
  const recommended = message.matchAll(
    /(?<!(?:not|never|n't) )\b(?:use|prefer|try|run|through|via):? [`"']?(?=([\w-]+))/gi,
  );
  return [...recommended].some(([, word]) => word === launcher);
}

/** Whether the conditions on a tool call hold. It touches neither disk nor process. */
export function matchesCall(
  nudge: Nudge,
  event: NudgeEvent,
  invocations: () => readonly Invocation[],
  places: Places,
): boolean {
  const { when = {} } = nudge;
  const { tool, runs, does } = when;
  const call = "call" in event ? event.call : undefined;
  if (tool && !(call && isOfTool(call, toolGlobs(when)))) return false;

  const isListed = (invocation: Invocation): boolean =>
    !recommends(nudge, invocation.launcher) &&
    listOf(runs).some((one) => isRunOf(invocation, one, listOf(when.with), places));
  if (runs && !invocations().some(isListed)) return false;
  const hasEffect = (invocation: Invocation): boolean =>
    [does ?? []].flat().some((name) => EFFECTS[name].isOf(invocation, places));
  return !does || invocations().some(hasEffect);
}

/** For each nudge that has a `matches`, whether it holds. They are tested together, since each test may be slow. */
export async function testMatches(
  nudges: readonly Nudge[],
  event: NudgeEvent,
  context: ReviewContext,
): Promise<Map<Nudge, PatternResult | undefined>> {
  const ofCall = "call" in event ? event.call.subject : "";
  const tested = nudges.filter(({ when }) => when?.matches);
  const patterns = tested.map(({ when, origin }) => ({
    source: when?.matches ?? "",
    flags: when?.ignoreCase ? "i" : "",
    origin,
  }));
  const results = await testPatterns(event.type === "prompt" ? event.text : ofCall, patterns, context);
  return new Map(tested.map((nudge, i) => [nudge, results[i]]));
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
