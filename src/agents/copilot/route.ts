import { join } from "node:path";
import * as z from "zod/mini";
import type { Capabilities } from "../../engine/capabilities";
import type { Outcome } from "../../engine/events/outcome";
import { stringOrUndefined } from "../../engine/json";
import { joinWithinLimit, systemMessageOf } from "../hook-json/answers";
import { decoder } from "../hook-json/decoding";
import {
  callEvents,
  contextOf,
  continuationOf,
  outputEvent,
  promptEvents,
  resultEvents,
  stopEvents,
} from "../shared/events";
import { callerOf, HOOK_CAPABILITIES, hookRoute, reasonOf } from "../shared/route";
import { sessionsFolder } from "./home";
import { lastReply } from "./last-reply";
import { copilotCalls, endingOf, isNotification } from "./tools";

// The payloads of Copilot CLI's hooks, and their answers.

const CAPABILITIES: Capabilities = {
  ...HOOK_CAPABILITIES,
  label: "Copilot CLI",
  channels: {
    ...HOOK_CAPABILITIES.channels,
    prompt: { replaces: "everywhere" },
    "tool-output": { replaces: "everywhere", limit: "Not a tool's own error." },
  },
  lacks: ["context-size"],
  tools: { question: "ask_user", edit: "edit", shell: "bash", read: "view" },
};

const REPLY_NOT_FOUND = "This reply was not checked, because Copilot CLI did not write it to its transcript.";

const agentId = (): z.ZodMiniOptional<z.ZodMiniString> => z.optional(z.string());

const DECODERS = {
  sessionStart: decoder(
    () => ({ source: z.optional(z.string()) }),
    ({ source: cause }) => ({
      events: [{ type: "session-start", cause, lostContext: false }],
      encode: answer,
    }),
  ),

  userPromptSubmitted: decoder(
    () => ({ prompt: z.string(), agentId: agentId() }),
    (payload) => ({
      events: promptEvents([payload.prompt], payload.agentId !== undefined || isNotification(payload.prompt)),
      encode: (outcome) =>
        answer(outcome, blocking(reasonOf(outcome)) ?? { modifiedPrompt: outcome.texts?.[0] }),
    }),
  ),

  preToolUse: decoder(
    () => ({ toolName: z.string(), agentId: agentId() }),
    (payload) => ({
      events: callEvents(copilotCalls(payload.toolName, payload.toolArgs), payload.agentId),
      encode(outcome) {
        const permissionDecisionReason = reasonOf(outcome) ?? joinWithinLimit([outcome.question]);
        const permissionDecision = outcome.denial ? "deny" : "ask";
        return answer(
          outcome,
          permissionDecisionReason ? { permissionDecision, permissionDecisionReason } : {},
        );
      },
    }),
  ),

  postToolUse: decoder(
    () => ({
      toolName: z.string(),
      toolResult: z.looseObject({ textResultForLlm: z.string() }),
      agentId: agentId(),
    }),
    ({ toolName, toolArgs, toolResult: output, agentId: subagent }) => ({
      events: [
        outputEvent(output.textResultForLlm),
        ...resultEvents(copilotCalls(toolName, toolArgs), {
          ...endingOf(toolName, output.textResultForLlm),
          output,
          subagent,
        }),
      ],
      encode: (outcome) =>
        answer(outcome, {
          modifiedResult: outcome.texts && { ...output, textResultForLlm: outcome.texts[0] },
        }),
    }),
  ),

  agentStop: decoder(
    () => ({ reply: z.optional(z.string()), agentId: agentId() }),
    ({ reply, stop_hook_active, agentId: subagent }) => ({
      events: subagent ? [] : stopEvents(reply ?? "", stop_hook_active === true),
      encode(outcome) {
        const notices = [
          outcome.notices ?? [],
          reply === undefined && !subagent ? REPLY_NOT_FOUND : [],
        ].flat();
        return answer({ ...outcome, notices, toModel: [] }, blocking(continuationOf(outcome)));
      },
    }),
  ),

  sessionEnd: decoder(
    () => ({ reason: z.optional(z.string()) }),
    ({ reason: cause }) => ({ events: [{ type: "session-end", cause }], encode: answer }),
  ),
};

function blocking(reason: string | undefined): object | undefined {
  return reason ? { decision: "block", reason } : undefined;
}

/** The user sees only a line of progress, which is printed before the answer. */
function answer(outcome: Outcome, keys: object = {}): object[] {
  const message = systemMessageOf(outcome);
  return [message ? { type: "progress", message } : {}, { ...keys, additionalContext: contextOf(outcome) }];
}

export const copilotRoute = hookRoute({
  name: "copilot",
  capabilities: CAPABILITIES,
  decoders: DECODERS,
  // The payloads do not name their event, so the hook's command line does.
  async receive(payload, event) {
    const session = stringOrUndefined(payload.parentAgentId ?? payload.sessionId) ?? "";
    const transcript =
      stringOrUndefined(payload.transcriptPath) ?? join(sessionsFolder(), session, "events.jsonl");
    const endsTurn = event === "agentStop" && payload.agentId === undefined;
    const reply = endsTurn ? await lastReply(transcript, payload.timestamp) : undefined;
    return {
      caller: callerOf({ cwd: payload.cwd, session_id: session, transcript_path: transcript }),
      body: { ...payload, hook_event_name: event, reply },
    };
  },
  tell: (notice) => answer({ notices: [notice] }),
});
