import { rulesOn } from "../config";
import { matchingFilters } from "../event-filter";
import { messageOf } from "../limits";
import { briefing } from "../review/brief";
import { loadFinders } from "../review/scan";
import { subscriptionsOf } from "../subscriptions";
import type { EventContext } from "./context";
import { onDisplay, onReplyChunk } from "./display";
import type { AgentEvent, EventType } from "./event";
import { onAttachment, onIncomingText } from "./incoming-text";
import { applyNudges } from "./nudges";
import { onOutbound } from "./outbound";
import { mergeOutcomes, type Outcome } from "./outcome";
import { onReply, onReplyStream } from "./reply";
import { isNewInSession, newRuleFileNotices } from "./reporting";
import { onReplyDelivered, onReplyShown } from "./shown-reply";
import { onToolCall } from "./tool-call";
import { onToolMessage } from "./tool-message";
import { withWorkarounds } from "./workarounds";

/** Events whose answer reaches the user with its notices, and not in the middle of something else. */
const TELLS_OF_RULE_FILES: readonly EventType[] = ["subscribe", "reply", "session-start", "turn-end"];

/** The engine's entry point: decides about the events of one payload, in order, until one is denied. */
export async function handleEvents(events: readonly AgentEvent[], given: EventContext): Promise<Outcome> {
  let outcome: Outcome = {};
  for (const event of events) {
    const context = { ...given, event };
    if (event.type === "session-start" && (await isRepeatedStart(event, context))) continue;
    const byRules = await applyRules(event, context);
    if (byRules.pendingCall) return { pendingCall: byRules.pendingCall };
    const byNudges = await applyNudges(event, context, byRules.denial !== undefined);
    const notices = TELLS_OF_RULE_FILES.includes(event.type) ? await newRuleFileNotices(context) : [];
    outcome = [byNudges, outcome, byRules, { notices }].reduce(mergeOutcomes);
    if (outcome.denial) break;
  }
  return withWorkarounds(events, outcome, given);
}

async function applyRules(event: AgentEvent, context: EventContext): Promise<Outcome> {
  switch (event.type) {
    case "subscribe":
      // A check with large data, such as `language`, would otherwise load while the first paragraph waits.
      await loadFinders(
        rulesOn(context.config, "response").filter(({ isForLastMessage }) => isForLastMessage),
      );
      return { subscriptions: subscriptionsOf(context.config, context.capabilities) };
    case "session-start":
      return onSessionStart(event, context);
    case "incoming-text":
      return onIncomingText(event, context);
    case "attachment":
      return onAttachment(event, context);
    case "tool-message":
      return onToolMessage(event, context);
    case "tool-call":
      return onToolCall(event, context).catch((error: unknown) => afterFailure(event, error, context));
    case "reply-stream":
      return onReplyStream(event, context);
    case "reply":
      return onReply(event, context);
    case "reply-chunk":
      return onReplyChunk(event, context);
    case "reply-shown":
      return onReplyShown(event, context);
    case "reply-delivered":
      return onReplyDelivered(event, context);
    case "display":
      return onDisplay(event, context);
    case "outbound":
      return onOutbound(event, context);
    case "typing":
      return context.suggest(event);
    case "prompt":
    case "tool-result":
    case "turn-end":
    case "session-end":
      // These are for nudges and the session record.
      return {};
  }
}

/** The rules could not read a call. It follows their `onError`, and the gates still see it. */
function afterFailure(event: AgentEvent, error: unknown, { config, capabilities }: EventContext): Outcome {
  const failsClosed = matchingFilters(subscriptionsOf(config, capabilities).events, event).some(
    (filter) => filter.failsClosed,
  );
  const reason = `This call could not be checked against the rules: ${messageOf(error)}.`;
  return failsClosed ? { denial: { reason } } : { notices: [reason] };
}

/** With two routes installed, both may send one start. */
async function isRepeatedStart(
  { mayBeHandled }: AgentEvent<"session-start">,
  { store, sessionId, capabilities }: EventContext,
): Promise<boolean> {
  if (!mayBeHandled) {
    await store.set("starts", sessionId, capabilities.label);
    return false;
  }
  const sender = await store.get("starts", sessionId);
  await store.delete("starts", sessionId);
  return sender !== undefined && sender !== capabilities.label;
}

/** A resumed session has its briefing already. One that was compacted has lost it. */
async function onSessionStart(
  { lostContext }: AgentEvent<"session-start">,
  context: EventContext,
): Promise<Outcome> {
  const { config, capabilities } = context;
  const text = config.brief ? briefing(config, capabilities.tools) : undefined;
  if (text === undefined) return {};
  const isNew = await isNewInSession(text, context);
  return isNew || lostContext ? { toModel: [text] } : {};
}
