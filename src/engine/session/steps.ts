import { DEFAULT_MASK, looksLikeMask } from "../checks/default-mask";
import type { AgentEvent, EventType } from "../events/event";
import type { ToolKind } from "../events/tool";
import type { ReviewContext } from "../review/context";
import { hiddenRanges, maskedSlice } from "../review/secrecy";
import type { Rule } from "../rule";
import type { SessionStep } from "./record";

/** The events from which a session record is made. */
export const STEP_EVENTS: readonly EventType[] = ["prompt", "tool-result"];

/** The kinds of tool call that a record keeps. */
export const RECORDED_TOOLS: readonly ToolKind[] = ["shell", "write", "read", "fetch"];

const LONGEST_KEPT_TEXT = 2000;
/** Secrets are looked for this far past the cut, so that none is kept in part. */
const LONGEST_SEARCHED_TEXT = 40_000;

export function needsSession(rules: readonly Rule[]): boolean {
  return rules.some(({ needs }) => needs.includes("session"));
}

/** The step that an event stands for, if any, with its secrets masked. Live events and transcripts both go through this. */
export async function stepOf(
  event: AgentEvent,
  time: number,
  rules: readonly Rule[],
  context: ReviewContext,
): Promise<SessionStep | undefined> {
  const safe = (text: string): Promise<string> => withoutSecrets(text, rules, context);
  if (event.type === "prompt") {
    const { isTyped, isMidTurn } = event;
    return { kind: "prompt", time, isTyped, isMidTurn, text: await safe(event.text) };
  }
  if (event.type !== "tool-result") return undefined;

  const { call, failed, subagent } = event;
  const common = { id: call.id, time, failed, subagent };
  switch (call.kind) {
    case "shell":
      return { ...common, kind: "command", line: await safe(call.line), dialect: call.dialect };
    case "write":
      return { ...common, kind: "change", path: await safe(call.path) };
    case "read":
      return { ...common, kind: "read", path: await safe(call.path) };
    case "fetch":
      return { ...common, kind: "fetch", url: await safe(call.url) };
    default:
      return undefined;
  }
}

async function withoutSecrets(text: string, rules: readonly Rule[], context: ReviewContext): Promise<string> {
  const hiding = rules.filter(
    ({ isGuard, action, mask = "" }) => isGuard || action === "block" || looksLikeMask(mask),
  );
  const searched = text.slice(0, LONGEST_SEARCHED_TEXT);
  const hidden = await hiddenRanges(searched, hiding, context);
  const kept = { start: 0, end: Math.min(text.length, LONGEST_KEPT_TEXT) };
  return hidden ? maskedSlice(searched, kept, hidden) : DEFAULT_MASK;
}
