import type { Capabilities, ChannelSupport } from "./capabilities";
import { type Channel, CHANNEL_BEHAVIOUR } from "./channels";
import type { HandlerEvent } from "./handlers/handler";
import type { Nudge } from "./nudges/nudge";
import type { Rule } from "./rule";

/** What an entry can really do on a route. It is derived from the route's capabilities, so it never claims more. */
export interface Reach {
  readonly level: "full" | "partial" | "none";
  readonly text: string;
}

export const unreached = (text: string): Reach => ({ level: "none", text });
const full = (text: string): Reach => ({ level: "full", text });
const partial = (text: string): Reach => ({ level: "partial", text });

const NOT_CONNECTED = unreached("No agent is connected.");
/** Any program can send these to `copydesk hook`, so they depend on no route. */
const OUTBOUND = partial("Chat messages, if a gateway sends them to Copydesk.");
const WHOLE_REPLIES = full("Replies: the screen, the transcript and the model's context.");

export function reachOfRule(rule: Rule, route: Capabilities | undefined): Reach {
  // Every rule is on `outbound` by default, which few people use.
  const channels = rule.on.filter((channel) => channel !== "outbound");
  if (channels.length === 0) return OUTBOUND;
  if (!route) return NOT_CONNECTED;
  if (rule.kind === "judge" && !route.callsModel && !rule.question.command)
    return unreached(`On ${route.label}, a judge needs a "command".`);

  const reaches = channels.map((channel) => reachOn(channel, rule, route));
  const [level = "none", otherLevel] = new Set(reaches.map((reach) => reach.level));
  const texts = reaches.map(({ text }) => text);
  if (level === "full" && !otherLevel) return full(texts.join(" "));
  return {
    level: otherLevel ? "partial" : level,
    text: [...new Set(texts), route.restriction ?? []].flat().join(" "),
  };
}

function reachOn(channel: Channel, rule: Rule, route: Capabilities): Reach {
  const { label, fix, redraft, carriesReplies } = CHANNEL_BEHAVIOUR[channel];
  const support = route.channels[channel];
  if (!support) return unreached(`${label}: out of reach on ${route.label}.`);
  if (rule.isForLastMessage && !carriesReplies)
    return unreached(`This check reviews only replies, and not ${channel}.`);
  if (channel === "response") return withLimit(reachOnReplies(rule, route), support);
  if (channel === "display") return withLimit(reachOnScreen(rule), support);

  if (rule.action === "redraft" && redraft === "warn") return partial(`${label}: it can only warn.`);
  if (rule.action === "fix" && fix === "replace" && support.replaces === "nowhere") {
    return rule.isGuard
      ? partial(`${label}: refused, and not masked.`)
      : unreached(`${label}: ${route.label} cannot fix them.`);
  }
  return withLimit(full(`${label}.`), support);
}

function withLimit(reach: Reach, { limit }: ChannelSupport): Reach {
  return limit && reach.level !== "none" ? partial(`${reach.text} ${limit}`) : reach;
}

function reachOnScreen({ action, isForLastMessage, kind }: Rule): Reach {
  const changesPassage = (action === "fix" || action === "block") && kind === "finder" && !isForLastMessage;
  return changesPassage
    ? full("Replies: the live screen.")
    : unreached("On the screen alone, only a fix or a block of a passage has an effect.");
}

function reachOnReplies({ action, kind, retry, isForLastMessage }: Rule, route: Capabilities): Reach {
  const replaces = route.channels.response?.replaces;
  if (replaces === "everywhere" && !route.events.includes("reply-shown")) {
    const lacksTurn = action === "redraft" && retry === "turn" && !route.redrafts.includes("turn");
    return lacksTurn
      ? partial(`${WHOLE_REPLIES.text} A redraft is hidden, and cannot use tools.`)
      : WHOLE_REPLIES;
  }
  // The route reviews a reply once it has been shown. It may also see it in pieces on its way to the screen.
  if (kind === "footer" && action === "fix") return unreached(`Replies: ${route.label} cannot add a footer.`);
  if (action === "redraft" && route.redrafts.includes("visible"))
    return partial("Replies: a visible redraft of the last of a turn.");
  if (replaces === "everywhere") return WHOLE_REPLIES;
  if (replaces === "nowhere" && action === "fix")
    return unreached(
      `Replies: ${route.label} cannot fix them. With "action": "redraft", the model writes them again.`,
    );
  if (action === "warn" || action === "redraft") return partial("Replies: a warning on the last of a turn.");
  if (replaces === "nowhere" || isForLastMessage || kind === "judge")
    return partial("Replies: only a notice, after it is on screen.");
  return partial("Replies: the live screen only. The transcript and the model keep the original.");
}

export function reachOfNudge(
  { on, event, pattern, decision, when }: Nudge,
  route: Capabilities | undefined,
): Reach {
  if (!route) return NOT_CONNECTED;
  const { label, events, lacks = [] } = route;
  if (!events.includes(on)) return unreached(`${event}: out of reach on ${label}.`);
  if (lacks.includes("context-size") && when?.contextAbove !== undefined)
    return unreached(`"contextAbove": out of reach on ${label}.`);
  if (lacks.includes("questions") && pattern === "gate" && decision === "ask")
    return partial(
      `At ${event}: the call is denied and the model asks you. It runs once if you answer "yes".`,
    );
  return full(`At ${event}.`);
}

export function reachOfHandler(event: HandlerEvent, route: Capabilities | undefined): Reach {
  if (event === "pre_gateway_text_send") return OUTBOUND;
  if (event === "UserInputChange") {
    return route?.events.includes("typing")
      ? full("Prompts in VS Code and in the terminal.")
      : partial("Prompts in VS Code only.");
  }
  if (!route) return NOT_CONNECTED;
  if (event === "MessageDisplay") {
    return route.channels.display
      ? full("Replies: the live screen.")
      : unreached(`The screen: out of reach on ${route.label}.`);
  }
  if (route.events.includes("reply-stream"))
    return event === "PostResponse" ? full("Every reply.") : WHOLE_REPLIES;
  if (event === "PreResponseChunk") return unreached(`Chunks: out of reach on ${route.label}.`);
  return event === "PreResponse" && route.redrafts.includes("visible")
    ? partial("The last reply of a turn: it can ask for a visible redraft.")
    : partial("The last reply of a turn.");
}
