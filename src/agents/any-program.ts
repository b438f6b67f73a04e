import type { Capabilities } from "../engine/capabilities";
import type { Request } from "../runtime/protocol/messages";
import type { Adapter, Exchange } from "./adapter";
import { CLAUDE_TOOL_NAMES } from "./claude/capabilities";
import { claudeTranscripts } from "./claude/transcripts";
import { decodeHookRequest, ignored } from "./hook-json/decoding";
import { OWN_EVENTS } from "./hook-json/own-events";

// A program that sends Copydesk's own events to `copydesk hook` or to the library.

const CAPABILITIES: Capabilities = {
  label: "this caller",
  channels: { response: { replaces: "everywhere" } },
  events: ["reply", "reply-chunk", "reply-delivered", "typing"],
  redrafts: [],
  callsModel: false,
  waitsForSideEffects: true,
  // Such a caller is most often built on Claude Code, so messages name its tools, and its transcripts are read.
  tools: CLAUDE_TOOL_NAMES,
};

function decode(request: Request): Exchange | undefined {
  if (request.endpoint !== "hook") return undefined;
  return decodeHookRequest(request, OWN_EVENTS) ?? ignored("No agent has an event of that name.");
}

export const anyProgram: Adapter = {
  name: "any",
  routes: [{ name: "hook", capabilities: CAPABILITIES, decode }],
  transcripts: claudeTranscripts,
};
