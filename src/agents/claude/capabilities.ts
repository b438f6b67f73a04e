import type { Capabilities, ToolNames } from "../../engine/capabilities";
import type { EventType } from "../../engine/events/event";
import type { RouteState } from "../../runtime/storage/route-states";

/** The two routes into Claude Code. These names are public. */
export type ClaudeRoute = "mod" | "bridge";

export const CLAUDE_TOOL_NAMES: ToolNames = {
  question: "AskUserQuestion",
  edit: "Edit",
  shell: "Bash",
  read: "Read",
};

const ON_BOTH_ROUTES: readonly EventType[] = [
  "session-start",
  "prompt",
  "incoming-text",
  "tool-call",
  "tool-result",
  "display",
  "turn-end",
  "session-end",
];

export const MOD: Capabilities = {
  label: "the mod",
  channels: {
    response: { replaces: "everywhere" },
    display: { replaces: "screen" },
    prompt: { replaces: "everywhere" },
    "tool-output": { replaces: "everywhere" },
    file: { replaces: "nowhere" },
    commit: { replaces: "nowhere" },
  },
  events: [...ON_BOTH_ROUTES, "subscribe", "tool-message", "reply-stream", "reply-delivered", "typing"],
  redrafts: ["hidden", "turn"],
  callsModel: true,
  waitsForSideEffects: false,
  tools: CLAUDE_TOOL_NAMES,
};

const ATTACHMENTS =
  "An @file that holds a secret is left out, and what the client attaches by itself is not masked.";

/** Under an organisation's settings, the client keeps `classic.*` events and attached files from a person's mod. */
export const MOD_UNDER_POLICY: Capabilities = {
  ...MOD,
  channels: {
    ...MOD.channels,
    display: {
      replaces: "screen",
      needsWholeBlock: true,
      limit: "A reply appears only once it is whole, and claude -p is not covered.",
    },
    "tool-output": { replaces: "everywhere", limit: ATTACHMENTS },
  },
  events: [...MOD.events, "attachment"],
  redrafts: ["hidden"],
  restriction: "Your organisation's settings limit the mod.",
};

export const BRIDGE: Capabilities = {
  label: "the bridge",
  channels: {
    response: { replaces: "screen" },
    display: { replaces: "screen" },
    prompt: { replaces: "nowhere" },
    "tool-output": { replaces: "everywhere", limit: "Only of those that succeed." },
    file: { replaces: "nowhere" },
    commit: { replaces: "nowhere" },
  },
  events: [...ON_BOTH_ROUTES, "reply-shown"],
  redrafts: ["visible"],
  callsModel: false,
  waitsForSideEffects: true,
  tools: CLAUDE_TOOL_NAMES,
};

export function capabilitiesOf(route: ClaudeRoute, seen: RouteState | undefined): Capabilities {
  if (route === "bridge") return BRIDGE;
  return seen === "restricted" ? MOD_UNDER_POLICY : MOD;
}
