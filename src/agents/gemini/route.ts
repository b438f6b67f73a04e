import * as z from "zod/mini";
import type { Capabilities } from "../../engine/capabilities";
import type { ToolCall } from "../../engine/events/tool";
import { type JsonObject, stringOrUndefined } from "../../engine/json";
import { decoder } from "../hook-json/decoding";
import {
  asMaskedResult,
  callEvents,
  contextOf,
  continuationOf,
  outputEvent,
  promptEvents,
  resultEvents,
  stopEvents,
} from "../shared/events";
import { objectIn, textIn } from "../shared/json";
import { answer, callerOf, HOOK_CAPABILITIES, hookRoute, reasonOf } from "../shared/route";
import { lastRowsWith } from "../shared/transcript-tail";
import { endingOf, geminiCalls, withoutHookContext } from "./tools";

// The payloads of the hooks in Gemini CLI's settings.json, and their answers.
// There is none on AfterModel: a chunk that it replaces loses the tool calls in it, which the hook cannot see.

const CAPABILITIES: Capabilities = {
  ...HOOK_CAPABILITIES,
  label: "Gemini CLI",
  // A hook can answer "ask", but without a terminal Gemini CLI then waits for ever.
  lacks: ["questions", "message-before-call", "context-size"],
  tools: { question: "ask_user", edit: "replace", shell: "run_shell_command", read: "read_file" },
};

const DECODERS = {
  SessionStart: decoder(
    () => ({ source: z.optional(z.string()) }),
    ({ source: cause }) => ({
      events: [{ type: "session-start", cause, lostContext: cause === "clear" }],
      encode: (outcome) => answer("SessionStart", outcome),
    }),
  ),

  BeforeAgent: decoder(
    () => ({ prompt: z.string() }),
    ({ prompt }) => ({
      events: promptEvents([withoutHookContext(prompt)]),
      encode: (outcome) => answer("BeforeAgent", outcome, reasonOf(outcome)),
    }),
  ),

  BeforeTool: decoder(
    () => ({ tool_name: z.string() }),
    (payload) => ({
      events: callEvents(callsIn(payload)),
      encode: (outcome) => answer("BeforeTool", outcome, reasonOf(outcome)),
    }),
  ),

  AfterTool: decoder(
    () => ({ tool_name: z.string(), tool_response: z.looseObject({}) }),
    (payload) => {
      const { tool_name, tool_response: output } = payload;
      const error = textIn(objectIn(output.error).message);
      const text = [...new Set([textIn(output.llmContent), error])].filter(Boolean).join("\n");
      const ending = { ...endingOf(tool_name, text, error !== ""), output };
      return {
        events: [outputEvent(text), ...resultEvents(callsIn(payload), ending)],
        encode(outcome) {
          const [masked] = outcome.texts ?? [];
          const context = contextOf(outcome);
          // Gemini CLI adds a hook's context to no error, and a replaced result is one.
          if (masked === undefined && !(error && context)) return answer("AfterTool", outcome);
          const result = [asMaskedResult(masked ?? text), context].filter(Boolean).join("\n\n");
          return answer("AfterTool", { ...outcome, toModel: [] }, result);
        },
      };
    },
  ),

  AfterAgent: decoder(
    () => ({ prompt_response: z.string() }),
    ({ prompt_response: text, stop_hook_active }) => ({
      events: stopEvents(text, stop_hook_active === true),
      encode: (outcome) => answer("AfterAgent", { ...outcome, toModel: [] }, continuationOf(outcome)),
    }),
  ),

  SessionEnd: decoder(
    () => ({ reason: z.optional(z.string()) }),
    ({ reason: cause }) => ({
      events: [{ type: "session-end", cause }],
      encode: (outcome) => answer("SessionEnd", outcome),
    }),
  ),
};

function callsIn({ tool_name, tool_input }: JsonObject): ToolCall[] {
  return geminiCalls(String(tool_name), objectIn(tool_input));
}

/** The payload has all the replies of the turn, earlier drafts too, with a space between any two chunks. */
async function lastReply(transcriptPath: string | undefined): Promise<string | undefined> {
  const rows = await lastRowsWith(transcriptPath, '"type":"gemini"');
  const row = rows.findLast(({ type }) => type === "gemini");
  return row && textIn(row.content, "");
}

export const geminiRoute = hookRoute({
  name: "gemini",
  capabilities: CAPABILITIES,
  decoders: DECODERS,
  async receive(payload) {
    const isCommand = payload.tool_name === "run_shell_command";
    const caller = callerOf(payload, isCommand && stringOrUndefined(objectIn(payload.tool_input).dir_path));
    const reply =
      payload.hook_event_name === "AfterAgent" ? await lastReply(caller.transcriptPath) : undefined;
    return { caller, body: { ...payload, prompt_response: reply ?? payload.prompt_response } };
  },
  tell: (notice) => answer("", { notices: [notice] }),
});
