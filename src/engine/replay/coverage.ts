import type { Channel } from "../channels";
import { everySetIn } from "../conditions/conditions";
import type { Config } from "../config";
import type { Nudge } from "../nudges/nudge";
import type { Rule } from "../rule";

// What a replay can tell of an entry. It runs no command, calls no model and reads no file of the project.

/** The rules and nudges to replay. */
export interface Entries extends Pick<Config, "rules" | "nudges"> {
  /** Further rules, which are not counted. What they would mask or block is hidden in the samples too. */
  readonly masks?: readonly Rule[];
}

export const REPLY_CHANNELS: readonly Channel[] = ["response", "display"];
const REPLAYED_CHANNELS: readonly Channel[] = [...REPLY_CHANNELS, "file", "commit"];

/** Why an entry is left out of a replay. Undefined if it takes part. */
export function whyNotReplayed(entry: Rule | Nudge): string | undefined {
  if ("kind" in entry) {
    if (entry.kind === "judge") return "A replay calls no model.";
    const applies = entry.on.some((channel) => REPLAYED_CHANNELS.includes(channel));
    return applies ? undefined : "It does not apply to replies, files or commit messages.";
  }
  const sets = everySetIn(entry.when);
  if (sets.some(({ succeeds }) => succeeds !== undefined) || entry.run) return "A replay runs no command.";
  if (sets.some(({ olderThan, newerThan, unchangedFor }) => olderThan ?? newerThan ?? unchangedFor))
    return "A transcript does not say when files were last changed.";
  if (sets.some(({ contextAbove }) => contextAbove !== undefined))
    return "A replay does not follow the size of the context.";
  if (entry.on === "session-start" || entry.on === "session-end")
    return "It does not apply to prompts, calls or turns.";
  return entry.pattern === "gate" || entry.when ? undefined : "It has no condition to count.";
}

/** The part of an entry that a replay cannot run. */
export function uncheckedPartOf(entry: Rule | Nudge): string | undefined {
  if ("kind" in entry && entry.needs.includes("disk"))
    return "Files and lines were not checked, since the disk has changed.";
  if (everySetIn(entry.when).some(({ exists, weakensTests }) => (exists ?? weakensTests) !== undefined))
    return "Files that a command changed were not checked, since the disk has changed.";
  if ("pattern" in entry && entry.pattern !== "gate" && entry.throttle)
    return "Its throttle was not applied.";
  return undefined;
}
