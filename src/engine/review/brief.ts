import type { ToolNames } from "../capabilities";
import { CHANNEL_BEHAVIOUR } from "../channels";
import { describeConditions } from "../conditions/describe";
import type { Config } from "../config";
import type { Nudge } from "../nudges/nudge";
import type { Rule } from "../rule";
import { capitalise } from "../text/letter-case";

/** Leaves room for nudges within the 10,000 characters that an agent may allow a hook. */
const LONGEST_BRIEF = 8000;

/** The rules and gates as instructions. One that is obeyed the first time costs no redraft and no denied call. */
export function briefing(
  { rules, nudges }: Pick<Config, "rules" | "nudges">,
  tools: ToolNames,
): string | undefined {
  const section = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [title, ...[...new Set(lines)].map((line) => `- ${line}`)] : [];
  const text = [
    ...section(
      "The user's writing rules, which are checked on what you write:",
      rules.flatMap((rule) => ruleLine(rule, tools)),
    ),
    ...section(
      "The user's rules for your work, which are checked on what you do:",
      nudges.flatMap(nudgeLine),
    ),
  ].join("\n");
  return (
    (text.length > LONGEST_BRIEF ? text.slice(0, text.lastIndexOf("\n", LONGEST_BRIEF)) : text) || undefined
  );
}

function ruleLine(rule: Rule, tools: ToolNames): string[] {
  const places = rule.on.flatMap((channel) =>
    channel === "file" && rule.readsComments === "always"
      ? "code comments"
      : (CHANNEL_BEHAVIOUR[channel].briefedAs ?? []),
  );
  const brief = rule.brief(tools);
  if (brief === "" || places.length === 0) return [];
  const lead = [places.join() !== "replies" && `in ${places.join(", ")}`, describeConditions(rule.when)]
    .filter(Boolean)
    .join(", ");
  return [lead ? `${capitalise(lead)}: ${brief}` : brief];
}

/** Nothing that an untrusted project wrote is passed on, and no message whose placeholders only an event can fill. */
function nudgeLine({ pattern, on, when, message = "", decision, isUntrusted }: Nudge): string[] {
  const conditions = describeConditions(when);
  const isCheckedAtEnd = pattern === "directive" && on === "turn-end" && conditions !== "";
  if (isUntrusted || !(isCheckedAtEnd || (pattern === "gate" && on === "tool-call"))) return [];
  if (when?.weakensTests)
    return ["Do not skip, focus or delete a test, or take its assertions, unless the user agrees."];
  const text = /\{(?:output|prompts|days|context|change)\}/.test(message)
    ? ""
    : message.replace(/\s+/g, " ").trim();
  if (conditions === "") return text === "" || decision === "ask" ? [] : [text];

  const lead = isCheckedAtEnd
    ? "Before you finish"
    : decision === "ask"
      ? "The user is asked first"
      : "A call is denied";
  return [
    `${lead}${when?.matches ? " in some cases" : ""}${isCheckedAtEnd ? "," : ""} ${conditions}. ${text}`.trim(),
  ];
}
