import type { HandlerEvent } from "../config/schema/handler";
import type { Channel } from "./channels";
import type { Rule } from "./rule";

export type ConnectedRoute = "mod" | "bridge";

/** What an entry can really do on a route. It never claims more than the route gives. */
export interface Reach {
  readonly level: "full" | "partial" | "none";
  readonly text: string;
}

export const unreached = (text: string): Reach => ({ level: "none", text });
const full = (text: string): Reach => ({ level: "full", text });
const partial = (text: string): Reach => ({ level: "partial", text });

const NOT_CONNECTED = unreached("Claude Code is not connected.");
const OUTBOUND = partial("Chat messages, if a gateway sends them to Copydesk.");

const ON_THE_MOD: Readonly<Record<Channel, Reach>> = {
  response: full("Replies: the screen, the transcript and Claude's context."),
  display: full("Replies: the live screen."),
  prompt: full("Your prompts."),
  "tool-output": full("The output of tools."),
  file: full("Documents that Claude writes."),
  commit: full("Commit and pull request messages."),
  outbound: OUTBOUND,
};

export function reachOfRule(rule: Rule, route: ConnectedRoute | undefined): Reach {
  // Every rule is on `outbound` by default, which few people use.
  const channels = rule.on.filter((channel) => channel !== "outbound");
  if (channels.length === 0) return OUTBOUND;
  if (!route) return NOT_CONNECTED;
  if (route === "bridge" && rule.question && !rule.question.command)
    return unreached('On the bridge, a judge needs a "command".');
  const reaches = channels.map((channel) => reachOn(channel, rule, route));
  const levels = new Set(reaches.map(({ level }) => level));
  return {
    level: levels.size === 1 ? (reaches[0]?.level ?? "none") : "partial",
    text: reaches.map(({ text }) => text).join(" "),
  };
}

function reachOn(channel: Channel, rule: Rule, route: ConnectedRoute): Reach {
  const { action, isGuard, isForLastMessage, question, footer } = rule;
  const isReply = channel === "response" || channel === "display";
  if (isForLastMessage && !isReply) return unreached(`This check judges only replies, and not ${channel}.`);
  if (channel === "display" && (isForLastMessage || question || action === "redraft" || action === "warn"))
    return unreached("On the screen alone, only a fix or a block of a passage has an effect.");
  if (channel === "tool-output" && action === "redraft")
    return partial("The output of tools: it can only warn.");
  if (route === "mod") return ON_THE_MOD[channel];
  switch (channel) {
    case "response":
      if (footer && action === "fix") return unreached("The bridge cannot add a footer.");
      if (action === "warn") return partial("Replies: a warning on the last of a turn.");
      if (action === "redraft") return partial("Replies: a visible redraft of the last of a turn.");
      if (isForLastMessage || question) return partial("Replies: only a notice, after it is on screen.");
      return partial("Replies: the live screen only. The transcript and Claude keep the original.");
    case "prompt":
      if (action !== "fix") return ON_THE_MOD.prompt;
      return isGuard
        ? partial("Your prompts: refused, and not masked.")
        : unreached("The bridge cannot fix a prompt.");
    case "tool-output":
      return partial("The output of tools that succeed.");
    default:
      return ON_THE_MOD[channel];
  }
}

export function reachOfNudge({ event }: { event: string }, route: ConnectedRoute | undefined): Reach {
  return route ? full(`At ${event}.`) : NOT_CONNECTED;
}

export function reachOfHandler(event: HandlerEvent, route: ConnectedRoute | undefined): Reach {
  if (event === "pre_gateway_text_send") return OUTBOUND;
  if (event === "UserInputChange")
    return route === "mod"
      ? full("Prompts in VS Code and in the terminal.")
      : partial("Prompts in VS Code only.");
  if (!route) return NOT_CONNECTED;
  if (event === "MessageDisplay") return ON_THE_MOD.display;
  if (route === "mod") return event === "PostResponse" ? full("Every reply.") : ON_THE_MOD.response;
  if (event === "PreResponseChunk") return unreached("The bridge sees no chunks.");
  return partial(
    event === "PreResponse"
      ? "The last reply of a turn: it can ask for a visible redraft."
      : "The last reply of a turn.",
  );
}
