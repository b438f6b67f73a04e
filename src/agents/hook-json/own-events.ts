import * as z from "zod/mini";
import type { Outcome } from "../../engine/events/outcome";
import { GAP, type SessionRecord } from "../../engine/session/record";
import { hookAnswer, type HookAnswer, type SpecificOutput } from "./answers";
import { decoder, pieceKeys, pieceOf } from "./decoding";

// Copydesk's own events, which any program can send to `copydesk hook`. See docs/hooks.md.

export const OWN_EVENTS = {
  PreResponse: decoder(
    () => ({
      response_text: z.string(),
      attempt: z.nullish(z.number()),
      agent_id: z.nullish(z.string()),
      sources: z.optional(z.array(z.string())),
    }),
    ({ response_text: text, attempt, agent_id, sources }) => ({
      events: [
        {
          type: "reply",
          text,
          subagent: agent_id ?? undefined,
          isLast: !agent_id,
          redraftsMade: Math.max(0, (attempt ?? 1) - 1),
        },
      ],
      session: sources && sessionThatFetched(sources),
      encode: (outcome) => hookAnswer("PreResponse", outcome, decisionKeys(outcome)),
    }),
  ),
  PreResponseChunk: decoder(
    () => ({ ...pieceKeys(), delta: z.string() }),
    (payload) => ({
      events: [{ type: "reply-chunk", text: payload.delta, piece: pieceOf(payload) }],
      encode: (outcome) => hookAnswer("PreResponseChunk", outcome, decisionKeys(outcome)),
    }),
  ),
  PostResponse: decoder(
    () => ({ response_text: z.string() }),
    ({ response_text: text }) => ({ events: [{ type: "reply-delivered", text }], encode: () => ({}) }),
  ),
  UserInputChange: decoder(
    () => ({ input: z.string(), cursor_position: z.optional(z.int().check(z.minimum(0))) }),
    ({ input: text, cursor_position = Infinity }) => ({
      events: [{ type: "typing", text, cursor: Math.min(cursor_position, text.length) }],
      encode: (outcome): HookAnswer => ({ suggestion: outcome.text, annotation: outcome.annotation }),
    }),
  ),
};

export function sessionThatFetched(urls: readonly string[]): SessionRecord {
  return { steps: [GAP, ...urls.map((url) => ({ kind: "fetch", url, time: 0 }) as const)] };
}

function decisionKeys({ denial, text }: Outcome): SpecificOutput {
  if (denial) return { permissionDecision: "deny", permissionDecisionReason: denial.reason };
  return text === undefined ? {} : { permissionDecision: "modify", modifiedResponse: text };
}
