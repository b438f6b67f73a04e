import { testMatches } from "../conditions/on-call";
import { situationOf } from "../conditions/situation";
import { messageOf } from "../limits";
import { promptsKey } from "../nudges/conditions";
import { compactionsKey, fireNudge } from "../nudges/fire";
import { countsPrompts, type Nudge, type NudgeEvent } from "../nudges/nudge";
import type { Firing } from "../nudges/wording";
import { auditSubject } from "../review/audit-entry";
import { quote } from "../text/quote";
import type { EventContext } from "./context";
import type { AgentEvent } from "./event";
import type { Outcome } from "./outcome";
import { isNewInSession } from "./reporting";

/** What the nudges have to say about an event. `isDenied` if a rule has stopped it already. */
export async function applyNudges(
  event: AgentEvent,
  context: EventContext,
  isDenied: boolean,
): Promise<Outcome> {
  const { config, store, sessionId, capabilities } = context;
  if (config.nudges.length === 0 || !firesNudges(event)) return {};
  if (event.type === "session-start" && event.lostContext) await store.increment(compactionsKey(sessionId));
  if (event.type === "prompt" && config.nudges.some(countsPrompts))
    await store.increment(promptsKey(sessionId));

  const due = config.nudges.filter(({ on }) => on === event.type);
  const situation = situationOf(context);
  const withPattern = due.filter(({ when }) => when?.matches);
  const results = await testMatches(withPattern, situation);
  const run = (nudge: Nudge): ReturnType<typeof fireNudge> =>
    fireNudge(
      nudge,
      event,
      { situation, matched: { when: nudge.when, result: results[withPattern.indexOf(nudge)] } },
      context,
    );
  const fire = async (nudges: readonly Nudge[]): Promise<Firing[]> =>
    (await Promise.all(nudges.map((nudge) => tryNudge(nudge, event, run, context)))).flat();

  const gates = await fire(due.filter(({ pattern }) => pattern === "gate"));
  // An `inject` is given only once, so it waits for an event that goes ahead.
  const isStopped = isDenied || gates.some(({ gate }) => gate?.decision === "deny");
  const others = fire(
    due.filter(({ pattern }) => pattern !== "gate" && !(pattern === "inject" && isStopped)),
  );
  // An agent does not wait long at its end, and a host outlives it.
  if (event.type === "session-end" && !capabilities.waitsForSideEffects) return {};
  return outcomeOfFirings([...gates, ...(await others)]);
}

function firesNudges(event: AgentEvent): event is NudgeEvent {
  switch (event.type) {
    case "prompt":
      return event.isTyped;
    case "tool-result":
      return !event.failed;
    case "turn-end":
      // A message for the model makes it go on, so the end that follows is left alone.
      return !event.wasContinued;
    default:
      return ["tool-call", "session-start", "session-end"].includes(event.type);
  }
}

/** A nudge that fails is logged. If it is a gate, the user is told once a session that it let something through. */
async function tryNudge(
  nudge: Nudge,
  event: NudgeEvent,
  run: (nudge: Nudge) => ReturnType<typeof fireNudge>,
  context: EventContext,
): Promise<Firing[]> {
  const { recorder, trace } = context;
  const log = (message: string, gate?: "deny" | "ask"): void =>
    recorder.audit(async () => ({
      channel: "nudge",
      decision: gate ? "deny" : "allow",
      findings: [{ rule: nudge.id, action: gate ? "block" : "warn", message }],
      subject:
        "call" in event
          ? await auditSubject(event.call.subject || event.call.name, context.config, context)
          : undefined,
      gate,
    }));
  try {
    const result = await run(nudge);
    trace?.(`nudge ${quote(nudge.id)}: ${"silence" in result ? `silent, as ${result.silence}` : "fired"}`);
    if ("silence" in result) return [];
    recorder.fired("nudges", [nudge.id]);
    if (result.gate)
      log(
        result.gate.decision === "ask" ? "It asked the user." : "It denied the call.",
        result.gate.decision,
      );
    return [result];
  } catch (error) {
    trace?.(`nudge ${quote(nudge.id)}: failed: ${messageOf(error)}`);
    log(`It failed: ${messageOf(error)}.`);
    const isTold =
      nudge.pattern === "gate" && (await isNewInSession(`failure of the gate ${nudge.id}`, context));
    return isTold
      ? [{ notice: `The gate ${quote(nudge.id)} failed, and stopped nothing: ${messageOf(error)}.` }]
      : [];
  }
}

function outcomeOfFirings(given: readonly Firing[]): Outcome {
  const firings = given.toSorted((a, b) => (b.weight ?? 0) - (a.weight ?? 0));
  const reasonsTo = (decision: "deny" | "ask"): string =>
    firings.flatMap(({ gate }) => (gate?.decision === decision ? gate.reason : [])).join("\n\n");
  const [denial, question] = [reasonsTo("deny"), reasonsTo("ask")];
  return {
    ...(denial !== "" && { denial: { reason: denial } }),
    ...(question !== "" && { question }),
    toModel: firings.flatMap(({ toModel }) => toModel ?? []),
    notices: firings.flatMap(({ notice }) => notice ?? []),
    relays: firings.flatMap(({ toUser }) => toUser ?? []),
  };
}
