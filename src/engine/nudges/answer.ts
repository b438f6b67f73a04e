import type { HookAnswer } from "../../agents/hook-json/events";
import type { NudgeEvent } from "../../config/schema/nudge";
import type { Firing } from "./wording";

/** Claude Code cuts what a hook adds at this length. */
const CLIENT_CAP = 10_000;
const CUT = "\n[Cut for length.]";

/** Joins texts in order, within the cap, so that the least severe is what gets cut. */
function within(texts: readonly (string | undefined)[]): string | undefined {
  const joined = texts.filter(Boolean).join("\n\n");
  return joined.length > CLIENT_CAP
    ? joined.slice(0, CLIENT_CAP - CUT.length).replace(/[\ud800-\udbff]$/, "") + CUT
    : joined || undefined;
}

/** One answer from the nudges of an event and what the rules had to say about it. */
export function withNudges(answer: HookAnswer, event: NudgeEvent, given: readonly Firing[]): HookAnswer {
  const firings = given.toSorted((a, b) => (b.weight ?? 0) - (a.weight ?? 0));
  const reasons = (decision: string): string[] =>
    firings.flatMap(({ gate }) => (gate?.decision === decision ? gate.reason : []));
  const own = answer.hookSpecificOutput;
  const denial = within([...reasons("deny"), own?.permissionDecisionReason ?? answer.reason]);
  const question = within(reasons("ask"));
  const specific = {
    ...own,
    additionalContext: within([...firings.map(({ toModel }) => toModel), own?.additionalContext]),
    ...(event === "PreToolUse" && (denial ?? question)
      ? ({
          permissionDecision: denial ? "deny" : "ask",
          permissionDecisionReason: denial ?? question,
        } as const)
      : {}),
  };
  return {
    ...answer,
    ...(event === "UserPromptSubmit" && denial ? { decision: "block", reason: denial } : {}),
    // The client puts its own words before the first line, which would skew a box.
    systemMessage: within([...firings.map(({ toUser }) => toUser), answer.systemMessage])?.replace(
      /^(?=┌)/,
      "\n",
    ),
    hookSpecificOutput: Object.values(specific).some(Boolean)
      ? { hookEventName: event, ...specific }
      : undefined,
  };
}
