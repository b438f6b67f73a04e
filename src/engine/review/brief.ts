import type { Channel } from "../channels";
import type { Rule } from "../rule";

/** Claude Code cuts the context that a hook adds at 10,000 characters. */
const LONGEST_BRIEF = 8000;

const WRITTEN_BY_THE_MODEL: Partial<Record<Channel, string>> = {
  response: "replies",
  file: "documents",
  commit: "commit and pull request messages",
};

/** The rules as instructions, so that fewer drafts have to be sent back. */
export function briefing(rules: readonly Rule[]): string | undefined {
  const lines = rules.flatMap(({ on, brief }) => {
    const places = on.flatMap((channel) => WRITTEN_BY_THE_MODEL[channel] ?? []);
    if (!brief || places.length === 0) return [];
    return places.join() === "replies" ? `- ${brief}` : `- In ${places.join(", ")}: ${brief}`;
  });
  const text = ["The user's writing rules, which are checked on what you write:", ...new Set(lines)].join(
    "\n",
  );
  return lines.length === 0
    ? undefined
    : text.length > LONGEST_BRIEF
      ? text.slice(0, text.lastIndexOf("\n", LONGEST_BRIEF))
      : text;
}
