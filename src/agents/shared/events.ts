import type { AgentEvent } from "../../engine/events/event";
import type { Outcome } from "../../engine/events/outcome";
import type { ToolCall } from "../../engine/events/tool";
import { joinWithinLimit } from "../hook-json/answers";

// The events that hooks stand for, in whichever agent, and the texts that their answers carry.

/** Some agents send a hook's reason back as a prompt. This tells it from one of the user's. */
const OWN_PROMPT = "[Copydesk] ";

/** How a call ended. */
export type Ending = Omit<AgentEvent<"tool-result">, "type" | "call">;

/** Only what the user typed is a prompt. A request for a redraft quotes a claim, and must not pass for its proof. */
export function typedPrompt(text: string, isFromAgent = false): AgentEvent<"prompt">[] {
  return isFromAgent || text.startsWith(OWN_PROMPT) ? [] : [{ type: "prompt", text, isTyped: true }];
}

export function promptEvents(texts: readonly string[], isFromAgent = false): AgentEvent[] {
  const typed = typedPrompt(texts.join("\n"), isFromAgent);
  return [{ type: "incoming-text", channel: "prompt", texts, guardsOnly: typed.length === 0 }, ...typed];
}

export function callEvents(calls: readonly ToolCall[], subagent?: string): AgentEvent[] {
  return calls.map((call) => ({ type: "tool-call", call, subagent }));
}

export function resultEvents(calls: readonly ToolCall[], ending: Ending): AgentEvent[] {
  return calls.map((call) => ({ type: "tool-result", call, ...ending }));
}

export function outputEvent(...texts: string[]): AgentEvent {
  return { type: "incoming-text", channel: "tool-output", texts };
}

export function stopEvents(text: string, wasContinued: boolean): AgentEvent[] {
  return [
    { type: "reply-shown", text, isRedraft: wasContinued },
    { type: "turn-end", wasContinued, lastReply: text },
  ];
}

/** What the model is told. A patch raises an event for each file, and a nudge is to speak once. */
export function contextOf({ toModel }: Outcome): string | undefined {
  return joinWithinLimit([...new Set(toModel)]);
}

/** The prompt that makes the agent go on at the end of a turn, if it is to. */
export function continuationOf(outcome: Outcome): string | undefined {
  const context = contextOf(outcome);
  return context && OWN_PROMPT + context;
}

/** For an agent that can replace a result only with an error, which the model must not take for the tool's. */
export function asMaskedResult(output: string): string {
  return `The tool ran. This is its output, with the user's rules applied:\n${output}`;
}
