import { hasHandler, rulesOn } from "../config";
import { applyHandlers } from "../handlers/apply";
import { applyCap, type Attempt, pastReleased, redraftOf } from "../review/redraft";
import { reviewOn } from "../review/review";
import { advance, NO_PROGRESS, remainder } from "../review/stream";
import { findingsTo, isBlocked, untouched, type Verdict } from "../review/verdict";
import { blockNotice } from "../review/wording";
import type { EventContext } from "./context";
import type { AgentEvent } from "./event";
import { mergeOutcomes, type Outcome, outcomeOfVerdict, type StreamState } from "./outcome";
import { reportVerdict } from "./reporting";

// Replies that nobody has seen yet.

/** What can be shown now of a text block that the model is writing. */
export async function onReplyStream(
  event: AgentEvent<"reply-stream">,
  context: EventContext,
): Promise<Outcome> {
  const { text, progress, end, subagent } = event;
  const { config } = context;
  if (!end) {
    if (hasHandler(config, "PreResponse")) return { text: "", stream: { progress, holdsRest: true } };
    const { piece, ...stream } = await advance(text, progress, rulesOn(config, "response"), context);
    return piece === "" ? { text: "", stream } : release(piece, stream, event, context);
  }

  const { verdict, caveat, notices } = await reviewWholeReply({ text, subagent, ...end }, context, progress);
  if (verdict.pendingCall) return { pendingCall: verdict.pendingCall };
  if (isBlocked(verdict))
    return { notices, text: blockNotice(verdict), stream: { progress, isWithheld: true } };
  if (verdict.decision === "deny") {
    const before = findingsTo("redraft", verdict).reduce((at, { start }) => Math.min(at, start), Infinity);
    const clean = event.takesCleanStart
      ? await advance(text, progress, rulesOn(config, "response"), context, before)
      : { piece: "", progress };
    const redraft = redraftOf(verdict, clean.progress, end, context);
    return { notices, text: clean.piece, stream: { progress: clean.progress, redraft } };
  }
  return mergeOutcomes(
    { notices },
    await release(remainder(verdict, progress), { progress, caveat }, event, context),
  );
}

/** Lets the chunk handlers see a piece that the rules have passed. */
async function release(
  text: string,
  stream: StreamState,
  event: AgentEvent<"reply-stream">,
  context: EventContext,
): Promise<Outcome> {
  const input = { piece: { ...event.piece, isFinal: event.end !== undefined }, subagent: event.subagent };
  const verdict = await applyHandlers("PreResponseChunk", untouched(text), input, context);
  const notices = await reportVerdict("response", verdict, context);
  return isBlocked(verdict)
    ? { notices, text: blockNotice(verdict), stream: { ...stream, isWithheld: true } }
    : { notices, text: verdict.text, stream };
}

export async function onReply(event: AgentEvent<"reply">, context: EventContext): Promise<Outcome> {
  const { verdict, caveat, notices } = await reviewWholeReply(event, context);
  if (verdict.pendingCall) return { pendingCall: verdict.pendingCall };
  return { ...outcomeOfVerdict(verdict), notices: caveat ? [...notices, caveat] : notices };
}

/** Rules, then handlers. A reply that a rule lets through at the cap still goes past the handlers. */
async function reviewWholeReply(
  reply: Attempt & { readonly text: string; readonly subagent?: string },
  context: EventContext,
  progress = NO_PROGRESS,
): Promise<{ verdict: Verdict; caveat?: string; notices: string[] }> {
  const { config } = context;
  const rules = rulesOn(config, "response");
  const { isLast, subagent } = reply;
  const place = { isLast, isMidTurn: !isLast && !subagent };
  const reviewed = await reviewOn("response", reply.text, rules, { ...context, ...place });
  if (reviewed.pendingCall) return { verdict: reviewed, notices: [] };

  const byRules = applyCap(pastReleased(reviewed, progress), reply, config);
  const input = { attempt: reply.redraftsMade + 1, subagent };
  const handled = await applyHandlers("PreResponse", byRules.verdict, input, context);
  const { verdict, caveat = byRules.caveat } = applyCap(handled, reply, config);
  const notices = await reportVerdict("response", verdict, context, rules);
  return { verdict, notices, caveat: verdict.decision === "deny" ? undefined : caveat };
}
