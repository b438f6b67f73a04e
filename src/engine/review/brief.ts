import type { ToolNames } from "../capabilities";
import { CHANNEL_BEHAVIOUR } from "../channels";
import type { Rule } from "../rule";

/** Leaves room for nudges within the 10,000 characters that an agent may allow a hook. */
const LONGEST_BRIEF = 8000;

/** The rules as instructions, so that fewer drafts have to be sent back. */
export function briefing(rules: readonly Rule[], tools: ToolNames): string | undefined {
  const lines = rules.flatMap((rule) => {
    const places = rule.on.flatMap((channel) => CHANNEL_BEHAVIOUR[channel].briefedAs ?? []);
    const brief = rule.brief(tools);
    if (brief === "" || places.length === 0) return [];
    return places.join() === "replies" ? `- ${brief}` : `- In ${places.join(", ")}: ${brief}`;
  });
  if (lines.length === 0) return undefined;
  const text = ["The user's writing rules, which are checked on what you write:", ...new Set(lines)].join(
    "\n",
  );
  return text.length > LONGEST_BRIEF ? text.slice(0, text.lastIndexOf("\n", LONGEST_BRIEF)) : text;
}
