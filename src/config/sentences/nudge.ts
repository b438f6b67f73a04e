import { isJsonObject, type JsonObject } from "../../engine/json";
import { PATTERNS } from "../schema/nudge";
import { callsPhrase, conditionsPhrase, withoutCalls } from "./conditions";
import { amount, code, joined, lookUp, quoted } from "./phrases";

const MOMENTS: Readonly<Record<string, string>> = {
  UserPromptSubmit: "with each prompt",
  PreToolUse: "before each tool call",
  PostToolUse: "after each tool call",
  SessionStart: "when a session starts",
  Stop: "when a turn ends",
  SessionEnd: "when a session ends",
};

/** A `Nudge`, or an entry of `nudges` as it is written. */
export function nudgeSentence(entry: object): string {
  const nudge = entry as JsonObject;
  const event = nudge.event ?? lookUp(PATTERNS, nudge.pattern)?.event;
  if (!lookUp(PATTERNS, nudge.pattern)) return "Does nothing until it has a known pattern";
  const when = isJsonObject(nudge.when) ? nudge.when : {};
  const main =
    nudge.pattern === "gate" ? gate(nudge, when, event) : joined([act(nudge), moment(when, event)]);
  const alsoRuns = nudge.pattern !== "side-effect" && nudge.message !== undefined && code(nudge.run);
  return joined([main, frequency(nudge.throttle), alsoRuns && `and runs ${alsoRuns}`], ", ");
}

function gate({ decision }: JsonObject, when: JsonObject, event: unknown): string {
  const verb = decision === "ask" ? "Asks before" : "Stops";
  if (event === "UserPromptSubmit")
    return joined([verb, "your prompt", conditionsPhrase(when) || "every time"]);
  return joined([
    verb,
    callsPhrase(when) || "every tool call",
    conditionsPhrase(withoutCalls(when), "the call"),
  ]);
}

function act({ pattern, message, run, command, condition }: JsonObject): string {
  switch (pattern) {
    case "side-effect":
      return joined(["Runs", code(run) || "a command"]);
    case "directive":
    case "inject":
      return joined(["Tells Claude", quoted(message) || (code(run) && `what ${code(run)} prints`)]);
    case "suggest":
      return joined(["Reminds you", quoted(message), code(command) && `and offers ${code(command)}`]);
    case "conditional-relay":
      return joined([
        "Reminds you",
        quoted(message),
        quoted(condition) && `if Claude finds that ${quoted(condition)},`,
      ]);
    default:
      return joined(["Reminds you", quoted(message)]);
  }
}

function moment(when: JsonObject, event: unknown): string {
  const isOnCall = event === "PreToolUse" || event === "PostToolUse";
  const calls = isOnCall ? callsPhrase(when) : "";
  const rest = conditionsPhrase(
    isOnCall ? withoutCalls(when) : when,
    event === "Stop" ? "the reply" : undefined,
  );
  if (calls) return joined([event === "PreToolUse" ? "before" : "after", calls, rest]);
  if (event === "UserPromptSubmit" && rest.startsWith("when ")) return rest;
  const time = lookUp(MOMENTS, event) ?? "";
  return joined([time, time.startsWith("when ") ? rest.replace(/^when /, "and ") : rest]);
}

function frequency(throttle: unknown): string {
  if (!isJsonObject(throttle)) return "";
  const { oncePer, every, persistsFor } = throttle;
  return joined(
    [
      persistsFor !== undefined && `after ${amount(persistsFor, "time")} in a row`,
      every !== undefined && `once in ${amount(every, "time")}`,
      oncePer !== undefined && `once a ${oncePer === "day" ? "day" : "session"}`,
    ],
    ", ",
  );
}
