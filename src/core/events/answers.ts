import type { Assistance } from "../assist/assist";
import { exhaustedNotice, planReply } from "../review/reply";
import { findingsTo, isBlocked, type Verdict } from "../review/verdict";
import { blockNotice, denialReason, redraftReason, ruleNames, warnings } from "../review/wording";
import type { Settings } from "../rules/schema";
import type { HookAnswer } from "./contracts";

// Verdicts in the wire form of each event. An empty answer is printed as nothing.

export function withNotices(answer: HookAnswer, notices: readonly (string | undefined)[]): HookAnswer {
  const lines = notices.flatMap((notice) => (notice ? [`Copydesk: ${notice}`] : []));
  if (answer.systemMessage) lines.push(answer.systemMessage);
  return lines.length > 0 ? { ...answer, systemMessage: lines.join("\n") } : answer;
}

export function preResponseAnswer(
  draft: string,
  verdict: Verdict,
  redraftsMade: number,
  settings: Settings,
): HookAnswer {
  const hookEventName = "PreResponse";
  const plan = planReply(verdict, redraftsMade, settings);
  if (verdict.decision === "deny" && (plan.redraftPrompt || !plan.caveat)) {
    const isRefused = isBlocked(verdict) || plan.redraftPrompt;
    const permissionDecisionReason = isRefused
      ? denialReason(verdict)
      : blockNotice(findingsTo("redraft", verdict));
    return { hookSpecificOutput: { hookEventName, permissionDecision: "deny", permissionDecisionReason } };
  }
  const answer: HookAnswer =
    plan.text === draft
      ? {}
      : { hookSpecificOutput: { hookEventName, permissionDecision: "modify", modifiedResponse: plan.text } };
  return withNotices(answer, [...plan.notices, plan.caveat]);
}

export function displayAnswer(piece: string, displayContent: string): HookAnswer {
  return displayContent === piece
    ? {}
    : { hookSpecificOutput: { hookEventName: "MessageDisplay", displayContent } };
}

/** By `Stop` the reply is in the transcript, so all that is left is to ask for another, or to say so. */
export function stopAnswer(verdict: Verdict, redraftsMade: number, { redrafts }: Settings): HookAnswer {
  if (isBlocked(verdict)) {
    const rules = ruleNames(findingsTo("block", verdict));
    return withNotices({}, [`This reply breaks ${rules}. The bridge cannot keep it out of the transcript.`]);
  }
  if (verdict.decision !== "deny") return withNotices({}, warnings(verdict));
  if (redraftsMade >= redrafts)
    return withNotices({}, [...warnings(verdict), exhaustedNotice(verdict, redraftsMade)]);
  const additionalContext = `Your reply breaks the user's writing rules. Write it again so that it follows them.\n${redraftReason(verdict)}`;
  return { hookSpecificOutput: { hookEventName: "Stop", additionalContext } };
}

export function typingAnswer({ meter, rewrite }: Assistance): HookAnswer {
  const annotation = [meter, rewrite?.annotation].filter(Boolean).join(" · ");
  return annotation ? { suggestion: rewrite?.text, annotation } : {};
}

/** Nobody can redraft a chat message, so only fixes and blocks have an effect. */
export function outboundAnswer(text: string, verdict: Verdict): HookAnswer {
  if (isBlocked(verdict)) return { action: "block", text: denialReason(verdict) };
  return verdict.text === text ? {} : { action: "rewrite", text: verdict.text };
}
