import * as z from "zod/mini";
import type { AgentEvent } from "../../../engine/events/event";
import type { Outcome } from "../../../engine/events/outcome";
import type { ToolCall } from "../../../engine/events/tool";
import { isJsonObject, type JsonObject, stringOrUndefined } from "../../../engine/json";
import type { Route } from "../../adapter";
import { hookAnswer, type HookAnswer, joinWithinLimit, type SpecificOutput } from "../../hook-json/answers";
import { decodeHookRequest, decoder, pieceKeys, pieceOf } from "../../hook-json/decoding";
import { stringsIn, withStrings } from "../../json-strings";
import { BRIDGE } from "../capabilities";
import { isMachineTurn, resultKeys, toolCallOf } from "../tools";

// The payloads of hooks in settings.json, and their answers.

export const SETTINGS_HOOKS = {
  MessageDisplay: decoder(
    () => ({ ...pieceKeys(), delta: z.optional(z.string()), message: z.optional(z.string()) }),
    ({ delta, message = "", ...keys }) => ({
      events: [
        { type: "display", text: delta ?? message, piece: delta === undefined ? undefined : pieceOf(keys) },
      ],
      encode: (outcome) => hookAnswer("MessageDisplay", outcome, { displayContent: outcome.text }),
    }),
  ),

  Stop: decoder(
    () => ({
      last_assistant_message: z._default(z.string(), ""),
      stop_hook_active: z._default(z.boolean(), false),
    }),
    ({ last_assistant_message: text, stop_hook_active: wasContinued, context_window: window }) => {
      const size = isJsonObject(window) ? window.context_window_size : undefined;
      return {
        events: [
          { type: "reply-shown", text, isRedraft: wasContinued },
          {
            type: "turn-end",
            wasContinued,
            lastReply: text,
            contextWindow: typeof size === "number" ? size : undefined,
          },
        ],
        encode: (outcome) => hookAnswer("Stop", outcome),
      };
    },
  ),

  SessionStart: decoder(
    () => ({ source: z.optional(z.string()) }),
    ({ source }) => ({
      events: [{ type: "session-start", lostContext: source === "compact" || source === "clear" }],
      encode: (outcome) => hookAnswer("SessionStart", outcome),
    }),
  ),

  UserPromptSubmit: decoder(
    () => ({ prompt: z.string() }),
    ({ prompt: text }) => ({
      events: [
        { type: "incoming-text", channel: "prompt", texts: [text], guardsOnly: isMachineTurn(text) },
        { type: "prompt", text, isTyped: !isMachineTurn(text) },
      ],
      encode: encodePromptAnswer,
    }),
  ),

  PreToolUse: decoder(
    () => ({ tool_name: z.string(), tool_input: z.record(z.string(), z.unknown()) }),
    (payload) => ({
      events: [{ type: "tool-call", ...callIn(payload) }],
      encode: (outcome) => hookAnswer("PreToolUse", outcome, permissionKeys(outcome)),
    }),
  ),

  PostToolUse: decoder(
    () => ({}),
    (payload) => {
      const texts = stringsIn(payload.tool_response, isOutputText);
      return {
        events: [
          { type: "incoming-text", channel: "tool-output", texts },
          resultIn(payload, texts.join("\n"), false),
        ],
        encode: (outcome) =>
          hookAnswer("PostToolUse", outcome, {
            updatedToolOutput:
              outcome.texts && withStrings(payload.tool_response, isOutputText, outcome.texts),
          }),
      };
    },
  ),

  SessionEnd: decoder(
    () => ({}),
    () => ({ events: [{ type: "session-end" }], encode: (outcome) => hookAnswer("SessionEnd", outcome) }),
  ),
};

/** `connect` adds no hook for it, since the transcript has failures too. A caller without a transcript can send it. */
const FAILURE_HOOK = {
  PostToolUseFailure: decoder(
    () => ({ error: z._default(z.string(), "") }),
    (payload) => ({ events: [resultIn(payload, payload.error, true)], encode: () => ({}) }),
  ),
};

function resultIn(payload: JsonObject, text: string, failed: boolean): AgentEvent<"tool-result"> {
  const { call, subagent } = callIn(payload);
  const { backgroundTaskId, interrupted } = isJsonObject(payload.tool_response) ? payload.tool_response : {};
  const keys = resultKeys(call, text, failed);
  const isUnfinished = keys.isUnfinished === true || backgroundTaskId !== undefined || interrupted === true;
  return { type: "tool-result", call, subagent, ...keys, isUnfinished };
}

/** All but the tags that give a result its shape, and the encoded bytes of pictures and the like. */
function isOutputText(key: string, holder: JsonObject): boolean {
  const kinds = [holder.type, holder.mimeType, holder.media_type];
  const isMedia = kinds.some((kind) => /^(?:base64$|image\b|audio\b|application\/pdf)/.test(String(kind)));
  return (
    key !== "base64" &&
    !(key === "data" && isMedia) &&
    !(key === "type" && /^[\w/-]{1,16}$/.test(String(holder.type)))
  );
}

function callIn({ tool_name, tool_input, tool_use_id, agent_id }: JsonObject): {
  call: ToolCall;
  subagent?: string;
} {
  const input = isJsonObject(tool_input) ? tool_input : {};
  return {
    call: toolCallOf(stringOrUndefined(tool_name) ?? "", input, stringOrUndefined(tool_use_id)),
    subagent: stringOrUndefined(agent_id),
  };
}

function permissionKeys({ denial, question }: Outcome): SpecificOutput {
  const permissionDecisionReason = joinWithinLimit([denial?.reason ?? question]);
  return permissionDecisionReason
    ? { permissionDecision: denial ? "deny" : "ask", permissionDecisionReason }
    : {};
}

function encodePromptAnswer(outcome: Outcome): HookAnswer {
  const { denial } = outcome;
  if (!denial) return hookAnswer("UserPromptSubmit", outcome);
  const keys = { suppressOriginalPrompt: denial.hidesText };
  return {
    ...hookAnswer("UserPromptSubmit", outcome, keys),
    decision: "block",
    reason: joinWithinLimit([denial.reason]),
  };
}

export const bridgeRoute: Route = {
  name: "bridge",
  capabilities: BRIDGE,
  usesSavedFilters: true,
  decode: (request) => decodeHookRequest(request, { ...SETTINGS_HOOKS, ...FAILURE_HOOK }),
};
