import { messageOf } from "../../../engine/limits";
import { joinWithinLimit } from "../../hook-json/answers";
import type { ModProof } from "../mod-messages";
import type { ClassicEvent, ClassicResult, Next, Step, TurnEnd } from "./api";
import { keepMemory } from "./reloads";
import type { Session } from "./session";
import { registerCommand } from "./slash-command";

// The starts and ends of sessions and turns.

/** Tells `doctor`, if it started the client, that the mod reaches the engine, and what the client lets it hear. */
async function answersDoctor(session: Session): Promise<boolean> {
  const prove = await session.client.prover();
  if (!prove) return false;
  // With no subscriptions, no event of this session is sent.
  session.memory.hasSubscribed = true;
  await session.request({ type: "subscribe" });
  await prove(JSON.stringify({ underPolicy: session.memory.underPolicy } satisfies ModProof));
  return true;
}

/** Any `classic.*` event shows that no policy keeps them from the mod. */
export function noteClassicEvent({ memory }: Session, { permission_mode }: ClassicEvent): void {
  memory.underPolicy = false;
  memory.permissionMode = permission_mode ?? memory.permissionMode;
}

/** It comes before the bridge's own hook, so the bridge can be told in time to leave the session alone. */
export async function onClassicSessionStart(session: Session, event: ClassicEvent): Promise<void> {
  noteClassicEvent(session, event);
  session.memory.nextStartCause = event.source;
  await onSessionStart(session);
}

export async function onSessionStart(session: Session): Promise<void> {
  if (await answersDoctor(session)) return;
  await session.subscribe();
  if (session.memory.pausedSession !== undefined) session.showStatus(undefined);
  await sendStartIfDue(session);
}

/** Once for each copy of the mod that the client loads. */
export async function onLoad(session: Session): Promise<void> {
  await registerCommand(session);
  await onSessionStart(session);
}

/** Under a policy, no event tells of a new conversation or a compaction, so this is also tried before each prompt and step. */
export async function sendStartIfDue(session: Session): Promise<void> {
  const { memory } = session;
  const id = await session.id();
  const isNewSession = memory.startedSession !== id;
  if (!isNewSession && memory.nextStartCause === undefined) return;
  const cause = memory.nextStartCause ?? "startup";
  Object.assign(memory, {
    startedSession: id,
    nextStartCause: undefined,
    messageCount: 0,
    pendingContext: [],
  });
  await keepMemory(session.client, memory);

  const lostContext = cause === "compact" || cause === "clear";
  const mayBeHandled = isNewSession && memory.underPolicy;
  const { toModel = [] } = await session.send({ type: "session-start", cause, lostContext, mayBeHandled });
  memory.pendingContext.push(...toModel);
}

/** A conversation that has become shorter was compacted. */
export async function noteConversationLength(
  session: Session,
  { agentId, messageCount }: Step,
): Promise<void> {
  const { memory } = session;
  if (agentId) return;
  if (memory.underPolicy && messageCount < memory.messageCount) {
    memory.nextStartCause = "compact";
    await sendStartIfDue(session);
  }
  memory.messageCount = messageCount;
}

export async function onSessionEnd(session: Session, reason: string): Promise<void> {
  if (reason === "clear" || reason === "resume") session.memory.nextStartCause = reason;
  session.memory.reply = undefined;
  await session.send({ type: "session-end", cause: reason });
}

/** Only here can the model be made to take another step of the same turn. */
export async function onClassicStop(
  session: Session,
  event: ClassicEvent,
  next: Next<ClassicEvent, ClassicResult>,
): Promise<ClassicResult> {
  noteClassicEvent(session, event);
  const { turn } = session.memory;
  const redraft = turn.pendingRedraft;
  turn.pendingRedraft = undefined;
  const { stop_hook_active: wasContinued = false, last_assistant_message: lastReply } = event;
  const toModel = redraft
    ? [redraft]
    : (await session.send({ type: "turn-end", wasContinued, lastReply })).toModel;
  const context = joinWithinLimit(toModel);
  const result = await next(event);
  return context ? { ...result, additionalContext: [...(result.additionalContext ?? []), context] } : result;
}

export async function onTurnComplete(
  session: Session,
  { agentId, isAborted, answer }: TurnEnd,
): Promise<void> {
  if (agentId) return;
  await session.subscribeIfNew();
  const mark = session.memory.reply?.takeMark();
  if (mark && session.subscriptions.marksReplies && (await session.showsNotices())) session.tell([mark]);
  if (!isAborted && session.memory.underPolicy) await endTurnUnderPolicy(session, answer);
}

/** Under a policy, a message for the model at the end of a turn becomes a prompt of the mod's. */
async function endTurnUnderPolicy(session: Session, answer: string): Promise<void> {
  const { memory, client } = session;
  const { toModel } = await session.send({
    type: "turn-end",
    wasContinued: memory.turn.wasContinued === true,
    lastReply: answer,
  });
  const text = joinWithinLimit(toModel);
  if (!text) return;
  memory.continuation = text;
  client.prompt
    .submit({ text })
    .catch((error: unknown) => session.tell([`A nudge's message could not be sent (${messageOf(error)}).`]));
}
