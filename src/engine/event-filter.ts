import type { Channel } from "./channels";
import type { Conditions } from "./conditions/conditions";
import type { AgentEvent, EventType } from "./events/event";
import type { ToolKind } from "./events/tool";

// This module is small and imports nothing, so that a route can filter events without loading the engine.

/** A description of events that the rules may have something to say about. It errs on the side of yes. */
export interface EventFilter {
  readonly type: EventType;
  /** For `incoming-text` and a message's call: its channel, or "guards" for text that only guards read. */
  readonly channel?: Channel | "guards";
  /** For a tool's call or result: it is of one of these kinds, has one of these names, and its shell line holds all these words. */
  readonly kinds?: readonly ToolKind[];
  readonly names?: readonly string[];
  readonly words?: readonly string[];
  /** The shell line also runs such a program. Only a parser can tell, so `matchingFilters` does not test it. */
  readonly programs?: Pick<Conditions, "runs" | "with" | "does">;
  /** If no host can review such an event, its text is withheld or its call denied. */
  readonly failsClosed?: boolean;
}

export function matchingFilters(filters: readonly EventFilter[], event: AgentEvent): EventFilter[] {
  return filters.filter((filter) => filter.type === event.type && matchesDetails(filter, event));
}

function matchesDetails({ channel, kinds, names, words = [] }: EventFilter, event: AgentEvent): boolean {
  if (event.type === "incoming-text") return channel === (event.guardsOnly ? "guards" : event.channel);
  if (!("call" in event)) return true;
  const { call } = event;
  if (kinds && !kinds.includes(call.kind)) return false;
  if (call.kind === "message" && channel && channel !== call.channel) return false;
  if (names && ![call.name, ...(call.aliases ?? [])].some((name) => names.includes(name))) return false;
  return (
    call.kind !== "shell" || call.dialect !== "posix" || words.every((word) => mayHoldWord(call.line, word))
  );
}

function mayHoldWord(line: string, word: string): boolean {
  // An expansion or an escape can spell any word, quotes can split one, and another shell has other names.
  return /[$`\\]|powershell|pwsh|\bcmd\b/i.test(line) || plain(line).includes(plain(word));
}

const plain = (text: string): string => text.replace(/['"]/g, "").toLowerCase();
