import { handlersOf, rulesOn } from "../config";
import { applyHandlers } from "../handlers/apply";
import { exhaustedNotice } from "../review/redraft";
import { reviewOn } from "../review/review";
import { findingsTo, isBlocked } from "../review/verdict";
import { redraftReason, ruleNames } from "../review/wording";
import { capitalise } from "../text/letter-case";
import type { EventContext } from "./context";
import type { AgentEvent } from "./event";
import type { Outcome } from "./outcome";
import { reportVerdict } from "./reporting";

// Replies that the user has seen.

/** The reply is in the transcript, so all that is left is to ask for another, or to say so. */
export async function onReplyShown(
  { text, isRedraft }: AgentEvent<"reply-shown">,
  context: EventContext,
): Promise<Outcome> {
  const { config, store, sessionId, capabilities } = context;
  const byRules = await reviewOn("response", text, rulesOn(config, "response"), context);
  if (byRules.pendingCall) return { pendingCall: byRules.pendingCall };
  const redraftsMade = isRedraft ? Number((await store.get("redrafts", sessionId)) ?? 1) : 0;
  const verdict = await applyHandlers("PreResponse", byRules, { attempt: redraftsMade + 1 }, context);
  // Fixes were made on the way to the screen, and are logged there.
  const hasOnlyFixes = verdict.findings.every(({ action }) => action === "fix");
  const notices = hasOnlyFixes ? [] : await reportVerdict("response", verdict, context);

  const wantsRedraft = verdict.decision === "deny" && !isBlocked(verdict);
  if (wantsRedraft && redraftsMade < config.redrafts && capabilities.redrafts.includes("visible")) {
    const isCounted = await store.set("redrafts", sessionId, String(redraftsMade + 1));
    // If the count cannot be kept, one redraft is all that is sure to end.
    if (isCounted || redraftsMade === 0) {
      const request = `Your reply breaks the user's writing rules. Write it again so that it follows them.\n${redraftReason(verdict)}`;
      return { notices, toModel: [request] };
    }
  }

  await store.delete("redrafts", sessionId);
  if (wantsRedraft) notices.push(exhaustedNotice(verdict, redraftsMade));
  if (isBlocked(verdict)) {
    const broken = ruleNames(findingsTo("block", verdict));
    notices.push(
      `This reply breaks ${broken}. ${capitalise(capabilities.label)} cannot keep it out of the transcript.`,
    );
  }
  await onReplyDelivered(
    { type: "reply-delivered", text: verdict.text, decision: verdict.decision },
    context,
  );
  return { notices };
}

export async function onReplyDelivered(
  { text, decision, subagent }: AgentEvent<"reply-delivered">,
  context: EventContext,
): Promise<Outcome> {
  const tellHandlers = async (): Promise<void> => {
    for (const handler of handlersOf(context.config, "PostResponse"))
      await context.runHandler(handler, { text, decision, subagent });
  };
  const told = tellHandlers();
  if (context.capabilities.waitsForSideEffects) await told;
  return {};
}
