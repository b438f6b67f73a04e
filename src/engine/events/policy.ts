import { type Config, hasHandler, rulesOn } from "../../config/resolve";
import type { Policy } from "../../runtime/protocol/messages";
import { wantsTyping } from "../../runtime/typing/typing-help";
import { type Channel, CHANNELS } from "../channels";
import { countsPrompts } from "../nudges/fire";
import { mustHold } from "../review/stream";

export function policyOf(config: Config): Omit<Policy, "notices"> {
  const hasRules = (...channels: Channel[]): boolean => rulesOn(config, ...channels).length > 0;
  const holds = mustHold(rulesOn(config, "response")) || hasHandler(config, "PreResponse");
  const streams = hasRules("response") || hasHandler(config, "PreResponseChunk", "PostResponse");
  const wanted = {
    prompt: hasRules("prompt"),
    "tool-output": hasRules("tool-output"),
    guards: rulesOn(config, "prompt", "tool-output").some(({ isGuard }) => isGuard),
    SessionStart: config.brief && hasRules("response", "file", "commit"),
    PreToolUse: hasRules("file", "commit", "tool-output"),
    MessageDisplay: hasRules("display") || hasHandler(config, "MessageDisplay"),
    typing: wantsTyping(config),
    complete: config.assist.complete,
    PreResponseChunk: hasHandler(config, "PreResponseChunk"),
    redraft: rulesOn(config, "response").some(({ action }) => action === "redraft"),
    PostResponse: hasHandler(config, "PostResponse"),
  };
  const forNudges = config.nudges.flatMap((nudge) => [
    nudge.event,
    ...(countsPrompts(nudge) ? ["UserPromptSubmit"] : []),
    ...(nudge.pattern === "inject" ? ["SessionStart"] : []),
    "context",
  ]);
  const failsClosed = (channel: Channel): boolean => {
    const handlers = config.handlers.filter(
      ({ event }) =>
        (channel === "response" && event.startsWith("PreResponse")) ||
        (channel === "display" && event === "MessageDisplay"),
    );
    return [...rulesOn(config, channel), ...handlers].some(({ onError }) => onError === "block");
  };
  return {
    mode: holds ? "hold" : streams ? "stream" : "pass",
    wants: [
      ...new Set([
        ...Object.entries(wanted).flatMap(([name, isWanted]) => (isWanted ? name : [])),
        ...forNudges,
      ]),
    ],
    failsClosed: CHANNELS.filter(failsClosed),
  };
}
