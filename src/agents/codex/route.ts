import * as z from "zod/mini";
import type { Capabilities } from "../../engine/capabilities";
import type { ToolCall } from "../../engine/events/tool";
import { type JsonObject, stringOrUndefined } from "../../engine/json";
import { decoder } from "../hook-json/decoding";
import { stringsIn } from "../json-strings";
import {
  asMaskedResult,
  callEvents,
  continuationOf,
  outputEvent,
  promptEvents,
  resultEvents,
  stopEvents,
} from "../shared/events";
import { objectIn } from "../shared/json";
import { answer, callerOf, HOOK_CAPABILITIES, hookRoute, reasonOf } from "../shared/route";
import { lastRowsWith } from "../shared/transcript-tail";
import { codexCalls } from "./tools";

// The payloads of the hooks in Codex's hooks.json, and their answers.

const CAPABILITIES: Capabilities = {
  ...HOOK_CAPABILITIES,
  label: "Codex",
  channels: {
    ...HOOK_CAPABILITIES.channels,
    "tool-output": {
      replaces: "everywhere",
      limit: "Not what a command prints while it is still running, nor a tool's own error.",
    },
  },
  lacks: ["questions", "context-size"],
  tools: { edit: "apply_patch", shell: "Bash" },
};

const DECODERS = {
  SessionStart: decoder(
    () => ({ source: z.optional(z.string()) }),
    ({ source: cause }) => ({
      events: [{ type: "session-start", cause, lostContext: cause === "compact" || cause === "clear" }],
      encode: (outcome) => answer("SessionStart", outcome),
    }),
  ),

  UserPromptSubmit: decoder(
    () => ({ prompt: z.string() }),
    ({ prompt, agent_id }) => ({
      events: promptEvents([prompt], Boolean(agent_id)),
      encode: (outcome) => answer("UserPromptSubmit", outcome, reasonOf(outcome)),
    }),
  ),

  PreToolUse: decoder(
    () => ({ tool_name: z.string() }),
    (payload) => ({
      events: callEvents(callsIn(payload), stringOrUndefined(payload.agent_id)),
      encode: (outcome) => answer("PreToolUse", outcome, reasonOf(outcome)),
    }),
  ),

  PostToolUse: decoder(
    () => ({ tool_name: z.string(), exit_code: z.optional(z.number()) }),
    (payload) => {
      const { tool_name, tool_response: output, exit_code: code, agent_id } = payload;
      const text = stringsIn(output, (key) => !["type", "data", "mimeType"].includes(key)).join("\n");
      const ending = {
        text,
        output,
        failed: Boolean(code) || objectIn(output).isError === true,
        isUnfinished: tool_name === "Bash" && code === undefined,
        subagent: stringOrUndefined(agent_id),
      };
      // The reason takes the place of the whole result, exit code and all.
      const exit = code === undefined ? "" : `Process exited with code ${code}\n`;
      return {
        events: [outputEvent(text), ...resultEvents(callsIn(payload), ending)],
        encode: (outcome) =>
          answer("PostToolUse", outcome, outcome.texts && exit + asMaskedResult(outcome.texts.join("\n"))),
      };
    },
  ),

  Stop: decoder(
    () => ({ last_assistant_message: z.nullish(z.string()) }),
    ({ last_assistant_message: text, stop_hook_active }) => ({
      events: stopEvents(text ?? "", stop_hook_active === true),
      encode: (outcome) => answer("Stop", { ...outcome, toModel: [] }, continuationOf(outcome)),
    }),
  ),

  SessionEnd: decoder(
    () => ({ reason: z.optional(z.string()) }),
    ({ reason: cause }) => ({ events: [{ type: "session-end", cause }], encode: () => ({}) }),
  ),
};

/** A patch in a command comes as a call of its own. The transcript has it under the command's id. */
function callsIn({ tool_name, tool_input, tool_use_id, parent_tool_use_id }: JsonObject): ToolCall[] {
  return codexCalls(
    String(tool_name),
    objectIn(tool_input),
    stringOrUndefined(parent_tool_use_id ?? tool_use_id),
  );
}

/** The payload has no exit code. If the transcript has none yet either, the session record takes it from there later. */
async function exitCodeOf({ tool_use_id: id }: JsonObject, transcriptPath?: string): Promise<unknown> {
  const rows = await lastRowsWith(transcriptPath, `"id":${JSON.stringify(id)}`);
  const items = rows.map(({ payload }) => objectIn(objectIn(payload).item));
  return items.findLast((item) => item.id === id)?.exit_code ?? undefined;
}

export const codexRoute = hookRoute({
  name: "codex",
  capabilities: CAPABILITIES,
  decoders: DECODERS,
  async receive(payload) {
    // A hook runs in the session's folder, and the `cwd` of a command's payload is the command's own.
    const caller = callerOf(payload, ".", process.cwd());
    const hasRunCommand = payload.hook_event_name === "PostToolUse" && payload.tool_name === "Bash";
    const exit_code = hasRunCommand ? await exitCodeOf(payload, caller.transcriptPath) : undefined;
    return { caller, body: { ...payload, exit_code } };
  },
  tell: (notice) => answer("", { notices: [notice] }),
});
