import type { Capabilities } from "../capabilities";
import type { Config } from "../config";
import type { EventFilter } from "../event-filter";
import type { Nudge } from "../nudges/nudge";
import type { EventContext } from "./context";
import type { AgentEvent } from "./event";
import { mergeOutcomes, type Outcome } from "./outcome";
import { askThroughModel, takeAnswer } from "./questions";

// What the engine does in place of something that a route lacks.

const asks = ({ pattern, decision }: Nudge): boolean => pattern === "gate" && decision === "ask";
const speaksBeforeCall = ({ pattern, on }: Nudge): boolean => pattern !== "gate" && on === "tool-call";

/** The outcome of one payload's events, in a form that the route can carry out. */
export async function withWorkarounds(
  events: readonly AgentEvent[],
  outcome: Outcome,
  context: EventContext,
): Promise<Outcome> {
  const { lacks = [] } = context.capabilities;
  const asked = lacks.includes("questions") ? await withoutQuestion(events, outcome, context) : outcome;
  return lacks.includes("message-before-call") ? withMessagesAfterCall(events, asked, context) : asked;
}

/** The events that these workarounds need. */
export function filtersForWorkarounds({ nudges }: Config, { lacks = [] }: Capabilities): EventFilter[] {
  const filters: EventFilter[] = [];
  if (lacks.includes("questions") && nudges.some(asks)) filters.push({ type: "prompt" });
  if (lacks.includes("message-before-call") && nudges.some(speaksBeforeCall))
    filters.push({ type: "tool-result" });
  return filters;
}

async function withoutQuestion(
  events: readonly AgentEvent[],
  given: Outcome,
  context: EventContext,
): Promise<Outcome> {
  const { question, ...outcome } = given;
  if (outcome.denial || !context.config.nudges.some(asks)) return outcome;
  for (const event of events)
    if (event.type === "prompt" && event.isTyped) await takeAnswer(event.text, context);
  if (question === undefined) return outcome;
  const calls = events.flatMap((event) => (event.type === "tool-call" ? event.call : []));
  return mergeOutcomes(outcome, await askThroughModel(question, calls, context));
}

/** What the model was to be told before a call, it is told with that call's denial or result. */
async function withMessagesAfterCall(
  events: readonly AgentEvent[],
  outcome: Outcome,
  { store, sessionId, config }: EventContext,
): Promise<Outcome> {
  const event = events.find((each) => each.type === "tool-call" || each.type === "tool-result");
  if (!event || !config.nudges.some(speaksBeforeCall)) return outcome;
  const { toModel = [], denial } = outcome;
  const key = JSON.stringify([sessionId, event.call.name, event.call.id ?? event.call.subject]);
  if (event.type === "tool-result") {
    const postponed = JSON.parse((await store.get("postponed", key)) ?? "[]") as string[];
    await store.delete("postponed", key);
    return mergeOutcomes({ toModel: postponed }, outcome);
  }
  if (!denial && toModel.length > 0) await store.set("postponed", key, JSON.stringify(toModel));
  return {
    ...outcome,
    toModel: [],
    denial: denial && { ...denial, reason: [denial.reason, ...toModel].join("\n\n") },
  };
}
