import type { AgentEvent } from "../../engine/events/event";
import type { Outcome } from "../../engine/events/outcome";
import type { Attempt } from "../../engine/review/redraft";
import type { Progress } from "../../engine/review/stream";
import type { Request } from "../../runtime/protocol/messages";
import type { Exchange, Route } from "../adapter";
import { decodeHookRequest } from "../hook-json/decoding";
import { OWN_EVENTS, sessionThatFetched } from "../hook-json/own-events";
import { SETTINGS_HOOKS } from "./bridge/route";
import { MOD } from "./capabilities";

// A session keeps the mod that it started with. This route serves the mod of 0.1.0 after an update.

/** That mod sends only what this lists. The host finds out whether a rule needs it. */
const WANTS = [
  "prompt",
  "tool-output",
  "guards",
  "redraft",
  "context",
  "typing",
  "complete",
  "PostResponse",
  ...Object.keys(SETTINGS_HOOKS),
];

interface DraftRequest {
  readonly text: string;
  readonly progress: Progress;
  readonly message_id: string;
  readonly index: number;
  readonly agent_id?: string;
  readonly end?: Attempt & { readonly sources: readonly string[] };
}

function decode(request: Request): Exchange | undefined {
  const { endpoint, caller, body } = request;
  switch (endpoint) {
    case "policy":
      return { events: [{ type: "subscribe" }], encode: encodePolicy };
    case "context":
      return { events: [], encode: () => ({}) };
    case "draft":
      return decodeDraft(body as DraftRequest);
    case "inbound":
      return decodeInbound(body as Omit<AgentEvent<"incoming-text">, "type">);
    default: {
      const exchange =
        "via" in caller && caller.via === "mod"
          ? decodeHookRequest(request, { ...SETTINGS_HOOKS, ...OWN_EVENTS })
          : undefined;
      // It has had these texts reviewed already.
      const isNew = ({ type }: AgentEvent): boolean => type !== "incoming-text" && type !== "reply-shown";
      return exchange && { ...exchange, events: exchange.events.filter(isNew) };
    }
  }
}

function encodePolicy({ subscriptions, notices = [] }: Outcome): object {
  const closed = subscriptions?.events.filter(({ failsClosed }) => failsClosed) ?? [];
  const failsClosed = closed.flatMap(({ type, channel, kinds }) => {
    if (type === "tool-call" && channel !== "response") return kinds?.includes("write") ? "file" : "commit";
    return type === "reply-stream" ? "response" : (channel ?? type);
  });
  return { mode: subscriptions?.holdsReplies ? "hold" : "stream", wants: WANTS, failsClosed, notices };
}

function decodeDraft({ text, progress, message_id, index, agent_id, end }: DraftRequest): Exchange {
  return {
    events: [
      {
        type: "reply-stream",
        text,
        progress,
        end,
        piece: { messageId: message_id, index },
        subagent: agent_id,
      },
    ],
    session: sessionThatFetched(end?.sources ?? []),
    encode: ({ text: release, stream, notices = [] }) => ({ ...stream, release, notices }),
  };
}

function decodeInbound(fields: Omit<AgentEvent<"incoming-text">, "type">): Exchange {
  return {
    events: [{ ...fields, type: "incoming-text" }],
    encode: ({ texts = fields.texts, denial, notices = [] }) => ({
      texts,
      notices,
      denial: denial && { reason: denial.reason, handsBack: denial.isCorrectable },
    }),
  };
}

export const oldModRoute: Route = { name: "mod", capabilities: { ...MOD, callsModel: false }, decode };
