import type { Verdict } from "../../engine/review/verdict";
import { denialReason } from "../../engine/review/wording";
import type { HookAnswer } from "./events";

// An empty answer is printed as nothing.

export function withNotices(answer: HookAnswer, notices: readonly string[]): HookAnswer {
  return notices.length > 0
    ? { ...answer, systemMessage: notices.map((notice) => `Copydesk: ${notice}`).join("\n") }
    : answer;
}

export function denial(hookEventName: string, permissionDecisionReason: string | undefined): HookAnswer {
  return { hookSpecificOutput: { hookEventName, permissionDecision: "deny", permissionDecisionReason } };
}

export function decisionAnswer(
  hookEventName: "PreResponse" | "PreResponseChunk",
  verdict: Verdict,
): HookAnswer {
  if (verdict.decision === "deny") return denial(hookEventName, denialReason(verdict));
  return verdict.decision === "allow"
    ? {}
    : { hookSpecificOutput: { hookEventName, permissionDecision: "modify", modifiedResponse: verdict.text } };
}

export function contextAnswer(hookEventName: string, additionalContext: string | undefined): HookAnswer {
  return additionalContext ? { hookSpecificOutput: { hookEventName, additionalContext } } : {};
}
