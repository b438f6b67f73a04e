import type { Outcome } from "../../engine/events/outcome";

/** What `copydesk hook` prints. These names are public; see docs/hooks.md. An empty answer is printed as nothing. */
export interface HookAnswer {
  readonly systemMessage?: string;
  readonly decision?: "block";
  readonly reason?: string;
  readonly hookSpecificOutput?: {
    readonly hookEventName: string;
    /** Never "allow": to a tool call, that would skip the user's permission prompt. */
    readonly permissionDecision?: "deny" | "ask" | "modify";
    readonly permissionDecisionReason?: string;
    readonly modifiedResponse?: string;
    readonly displayContent?: string;
    readonly additionalContext?: string;
    readonly updatedToolOutput?: unknown;
    readonly suppressOriginalPrompt?: true;
  };
  readonly suggestion?: string;
  readonly annotation?: string;
}

/** The keys of an answer that belong to one event. */
export type SpecificOutput = Omit<NonNullable<HookAnswer["hookSpecificOutput"]>, "hookEventName">;

/** Claude Code cuts what a hook adds at this length. */
const LONGEST_MESSAGE = 10_000;
const CUT = "\n[Cut for length.]";

/** Joins texts in order, within the limit, so that the least important is what gets cut. */
export function joinWithinLimit(texts: readonly (string | undefined)[] = []): string | undefined {
  const joined = texts.filter(Boolean).join("\n\n");
  if (joined.length <= LONGEST_MESSAGE) return joined || undefined;
  return joined.slice(0, LONGEST_MESSAGE - CUT.length).replace(/[\ud800-\udbff]$/, "") + CUT;
}

export function systemMessageOf({ relays = [], notices = [] }: Outcome): string | undefined {
  const own = notices.map((notice) => `Copydesk: ${notice}`).join("\n");
  // The client puts its own words before the first line, which would skew a box.
  return joinWithinLimit([...relays, own])?.replace(/^(?=┌)/, "\n");
}

/** An answer with an outcome's messages, and the given keys of its event. */
export function hookAnswer(hookEventName: string, outcome: Outcome, keys: SpecificOutput = {}): HookAnswer {
  const specific = { ...keys, additionalContext: joinWithinLimit(outcome.toModel) };
  const isEmpty = Object.values<unknown>(specific).every((value) => value === undefined);
  return {
    systemMessage: systemMessageOf(outcome),
    hookSpecificOutput: isEmpty ? undefined : { hookEventName, ...specific },
  };
}
