import * as z from "zod/mini";
import type { Capabilities } from "../../engine/capabilities";
import type { Outcome } from "../../engine/events/outcome";
import { systemMessageOf } from "../hook-json/answers";
import { type Decoder, decoder } from "../hook-json/decoding";
import { callEvents, contextOf, outputEvent, promptEvents, resultEvents } from "../shared/events";
import { objectIn } from "../shared/json";
import { callerOf, HOOK_CAPABILITIES, hookRoute, reasonOf } from "../shared/route";
import type { PluginAnswer, PluginEvents } from "./messages";
import { endingOf, opencodeCalls, workdirOf } from "./tools";

const CAPABILITIES: Capabilities = {
  ...HOOK_CAPABILITIES,
  label: "opencode",
  channels: {
    ...HOOK_CAPABILITIES.channels,
    response: {
      replaces: "everywhere",
      limit: "The screen shows a text as the model writes it, until it is whole.",
    },
    prompt: { replaces: "everywhere" },
  },
  lacks: ["questions", "message-before-call", "context-size"],
  tools: { question: "question", edit: "edit", shell: "bash", read: "read" },
};

const DECODERS: Readonly<Record<keyof PluginEvents, Decoder>> = {
  SessionStart: decoder(
    () => ({ lostContext: z.boolean() }),
    ({ lostContext }) => ({ events: [{ type: "session-start", lostContext }], encode }),
  ),
  Prompt: decoder(
    () => ({ texts: z.array(z.string()), agent_id: z.optional(z.string()) }),
    ({ texts, agent_id }) => ({ events: promptEvents(texts, agent_id !== undefined), encode }),
  ),
  OtherText: decoder(
    () => ({ channel: z.enum(["prompt", "tool-output"]), texts: z.array(z.string()) }),
    ({ channel, texts }) => ({
      events: [{ type: "incoming-text", channel, texts, guardsOnly: channel === "prompt" }],
      encode,
    }),
  ),
  ToolCall: decoder(
    () => ({ tool: z.string(), callID: z.string(), agent_id: z.optional(z.string()) }),
    ({ tool, callID, args, agent_id }) => ({
      events: callEvents(opencodeCalls(tool, objectIn(args), callID), agent_id),
      encode,
    }),
  ),
  ToolResult: decoder(
    () => ({
      tool: z.string(),
      callID: z.string(),
      texts: z.array(z.string()),
      agent_id: z.optional(z.string()),
    }),
    ({ tool, callID, args, texts, metadata, agent_id: subagent }) => {
      const ending = endingOf(tool, texts.join("\n"), metadata);
      const calls = opencodeCalls(tool, objectIn(args), callID);
      return {
        events: [outputEvent(...texts), ...resultEvents(calls, { ...ending, output: ending.text, subagent })],
        encode,
      };
    },
  ),
  Reply: decoder(
    () => ({
      text: z.string(),
      mayBeLast: z.boolean(),
      redraftsMade: z.number(),
      agent_id: z.optional(z.string()),
    }),
    ({ text, mayBeLast, redraftsMade, agent_id: subagent }) => ({
      events: [
        {
          type: "reply-shown",
          text,
          isRedraft: redraftsMade > 0,
          redraftsMade,
          isMidTurn: !mayBeLast,
          subagent,
        },
      ],
      encode,
    }),
  ),
  Idle: decoder(
    () => ({ lastReply: z.string(), wasContinued: z.boolean() }),
    ({ lastReply, wasContinued }) => ({ events: [{ type: "turn-end", lastReply, wasContinued }], encode }),
  ),
  SessionEnd: decoder(
    () => ({}),
    () => ({ events: [{ type: "session-end" }], encode }),
  ),
};

function encode(outcome: Outcome): PluginAnswer {
  return {
    texts: outcome.text === undefined ? outcome.texts : [outcome.text],
    denial: reasonOf(outcome),
    toModel: contextOf(outcome),
    systemMessage: systemMessageOf(outcome),
  };
}

export const opencodeRoute = hookRoute({
  name: "opencode",
  capabilities: CAPABILITIES,
  decoders: DECODERS,
  receive: (payload) =>
    Promise.resolve({ caller: callerOf(payload, workdirOf(payload.tool, payload.args)), body: payload }),
  tell: (notice) => encode({ notices: [notice] }),
});
