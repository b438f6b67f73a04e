import * as z from "zod";
import type { ProcessOutcome } from "../../engine/events/context";
import type { HandlerEvent, HandlerInput, HandlerResult } from "../../engine/handlers/handler";
import { type JsonObject, stringOrUndefined } from "../../engine/json";
import type { NudgeEvent } from "../../engine/nudges/nudge";
import { commonKeysOf, type ProgramCaller } from "./caller";
import { eventNameOf } from "./decoding";

// The JSON that users' handlers and the commands of nudges read and print. See docs/hooks.md.

/** The payload for a handler. `received` is what the caller sent, whose keys pass through if it is the same event. */
export function encodeHandlerInput(
  event: HandlerEvent,
  input: HandlerInput,
  caller: ProgramCaller,
  received?: JsonObject,
): JsonObject {
  const { defaults, keys } = keysOf(event, input);
  const passedThrough = eventNameOf(received) === event ? received : {};
  return { hook_event_name: event, ...commonKeysOf(caller), ...defaults, ...passedThrough, ...keys };
}

/** `keys` go before those that the caller sent, and `defaults` after them. */
function keysOf(event: HandlerEvent, input: HandlerInput): { defaults?: JsonObject; keys: JsonObject } {
  const { text, attempt = 1, subagent: agent_id = null, piece, decision, cursor } = input;
  const pieceKeys = { message_id: piece?.messageId, index: piece?.index ?? 0, final: piece?.isFinal ?? true };
  switch (event) {
    case "PreResponse":
      return { defaults: { agent_id }, keys: { response_text: text, attempt } };
    case "PreResponseChunk":
      return { defaults: { ...pieceKeys, agent_id }, keys: { delta: text } };
    case "PostResponse":
      return { defaults: { decision, agent_id }, keys: { response_text: text } };
    case "MessageDisplay":
      return { defaults: { ...pieceKeys, prompt_id: null }, keys: { delta: text, message: text } };
    case "UserInputChange":
      return { keys: { input: text, cursor_position: cursor } };
    case "pre_gateway_text_send":
      return { defaults: { platform: null, finalize: true }, keys: { text } };
  }
}

/** The payload for a nudge's command: the one that was received, or else the same keys made from the event. */
export function encodeNudgeInput(
  event: NudgeEvent,
  eventName: string,
  caller: ProgramCaller,
  received?: JsonObject,
): JsonObject {
  return {
    hook_event_name: eventName,
    ...commonKeysOf(caller),
    ...(received ?? { ...nudgeKeysOf(event), agent_id: event.subagent }),
  };
}

function nudgeKeysOf(event: NudgeEvent): JsonObject {
  switch (event.type) {
    case "prompt":
      return { prompt: event.text };
    case "tool-call":
    case "tool-result": {
      const { name, input, id } = event.call;
      return {
        tool_name: name,
        tool_input: input,
        tool_use_id: id,
        tool_response: "output" in event ? event.output : undefined,
      };
    }
    case "session-start":
      return { source: event.cause };
    case "session-end":
      return { reason: event.cause };
    case "turn-end":
      return { stop_hook_active: event.wasContinued, last_assistant_message: event.lastReply };
  }
}

const decision = z
  .object({
    permissionDecision: z.enum(["allow", "deny", "modify"]).optional(),
    permissionDecisionReason: z.string().default(""),
    modifiedResponse: z.string().optional(),
  })
  .refine((keys) => keys.permissionDecision !== "modify" || keys.modifiedResponse !== undefined)
  .transform(({ permissionDecision, permissionDecisionReason, modifiedResponse }): HandlerResult => {
    if (permissionDecision === "deny") return { denial: permissionDecisionReason };
    return permissionDecision === "modify" ? { text: modifiedResponse } : {};
  });

const display = z
  .object({ displayContent: z.string().optional() })
  .transform(({ displayContent }): HandlerResult => ({ text: displayContent }));

const outbound = z
  .object({ action: z.enum(["allow", "rewrite", "block"]).optional(), text: z.string().nullish() })
  .refine(({ action, text }) => action !== "rewrite" || typeof text === "string")
  .transform(({ action, text }): HandlerResult => {
    if (action === "block") return { denial: text ?? "" };
    return action === "rewrite" ? { text: text ?? "" } : {};
  });

const typing = z
  .object({ suggestion: z.string().nullish(), annotation: z.string().nullish() })
  .transform(({ suggestion, annotation }): HandlerResult => ({
    text: suggestion ?? undefined,
    annotation: annotation ?? undefined,
  }));

function inSpecificOutput(keys: z.ZodType<HandlerResult>): z.ZodType<HandlerResult> {
  return z
    .object({ hookSpecificOutput: keys.optional() })
    .transform((answer) => answer.hookSpecificOutput ?? {});
}

const ANSWERS: Readonly<Record<HandlerEvent, z.ZodType<HandlerResult>>> = {
  PreResponse: inSpecificOutput(decision),
  PreResponseChunk: inSpecificOutput(decision),
  PostResponse: z.unknown().transform(() => ({})),
  MessageDisplay: inSpecificOutput(display),
  UserInputChange: typing,
  pre_gateway_text_send: outbound,
};

/** Only for these does exit code 2 mean "deny". */
const DENIED_BY_EXIT_CODE: readonly HandlerEvent[] = ["PreResponse", "PreResponseChunk"];

/** No output is the answer `{}`. A failure never quotes the output, which may hold the text or the environment. */
export function decodeHandlerOutput(
  event: HandlerEvent,
  { exitCode, stdout, stderr }: ProcessOutcome,
): HandlerResult {
  if (exitCode === 2 && DENIED_BY_EXIT_CODE.includes(event)) return { denial: stderr.trim() };
  if (exitCode === 127) return { failure: "its command was not found" };
  if (exitCode !== 0) return { failure: `it exited with code ${exitCode}` };
  try {
    return ANSWERS[event].parse(JSON.parse(stdout.trim() || "{}") ?? {});
  } catch {
    return { failure: `it did not print the JSON of a ${event} answer` };
  }
}

/** The payload with its reply cut to `head`, if it carries one. All of the reply is in the file at `path`. */
export function withReplyCut(payload: JsonObject, head: string, path: string): JsonObject {
  return { ...payload, response_text: head, response_text_path: path };
}

export function replyIn(payload: JsonObject): string | undefined {
  return stringOrUndefined(payload.response_text);
}
