import { resolve } from "node:path";
import type { Capabilities } from "../../engine/capabilities";
import type { EventType } from "../../engine/events/event";
import type { Outcome } from "../../engine/events/outcome";
import { type JsonObject, stringOrUndefined } from "../../engine/json";
import type { Caller } from "../../runtime/protocol/messages";
import { callerFolders } from "../../runtime/protocol/places";
import type { HookRoute } from "../adapter";
import { hookAnswer, type HookAnswer, joinWithinLimit, type SpecificOutput } from "../hook-json/answers";
import { sessionKeysIn } from "../hook-json/caller";
import { type Decoder, eventNameOf } from "../hook-json/decoding";
import { contextOf } from "./events";

// What the routes that run `copydesk hook --agent NAME` have in common.

const EVENTS: readonly EventType[] = [
  "session-start",
  "prompt",
  "incoming-text",
  "tool-call",
  "tool-result",
  "reply-shown",
  "turn-end",
  "session-end",
];

/** What hooks can do in any of these agents. */
export const HOOK_CAPABILITIES = {
  channels: {
    response: { replaces: "nowhere" },
    prompt: { replaces: "nowhere" },
    "tool-output": { replaces: "everywhere" },
    file: { replaces: "nowhere" },
    commit: { replaces: "nowhere" },
  },
  events: EVENTS,
  redrafts: ["visible"],
  callsModel: false,
  waitsForSideEffects: true,
} as const satisfies Partial<Capabilities>;

/** One agent's hooks. */
interface Hooks extends Omit<HookRoute, "decode" | "usesSavedFilters" | "events"> {
  readonly decoders: Readonly<Record<string, Decoder>>;
}

/** The route of an agent's hooks. Its requests go to the endpoint of its name. */
export function hookRoute({ decoders, ...route }: Hooks): HookRoute {
  return {
    ...route,
    events: Object.keys(decoders),
    usesSavedFilters: true,
    decode({ endpoint, body }) {
      const event = eventNameOf(body) ?? "";
      if (endpoint !== route.name || !Object.hasOwn(decoders, event)) return undefined;
      const exchange = decoders[event]?.(body as JsonObject);
      // Users' programs get the same keys from every agent, so the payload is not passed on.
      if (!exchange?.problem) return exchange && { ...exchange, payload: undefined };
      const notice = `Your rules were not applied to ${event}, because ${route.capabilities.label} sent it in an unknown form. Update Copydesk.`;
      return { ...exchange, encode: () => route.tell(notice) };
    },
  };
}

/** `workdir` is where a command is to run, from the session's folder. */
export function callerOf(payload: JsonObject, workdir?: unknown, sessionRoot?: string): Caller {
  const cwd = resolve(stringOrUndefined(payload.cwd) ?? ".");
  return {
    ...sessionKeysIn(payload),
    ...callerFolders(resolve(cwd, stringOrUndefined(workdir) ?? "."), sessionRoot ?? cwd),
    env: process.env,
  };
}

/** An answer in the form that these agents took over from Claude Code. A `reason` stops what the event is about. */
export function answer(event: string, outcome: Outcome, reason?: string, keys?: SpecificOutput): HookAnswer {
  const messages = hookAnswer(event, { ...outcome, toModel: [contextOf(outcome) ?? ""] }, keys);
  return reason ? { ...messages, decision: "block", reason } : messages;
}

export function reasonOf({ denial }: Outcome): string | undefined {
  return joinWithinLimit([denial?.reason]);
}
