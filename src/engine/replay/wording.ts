import { counted } from "../text/counted";
import { oneLine } from "../text/quote";
import {
  type Counts,
  type NudgeResult,
  type Occasion,
  OCCASIONS,
  type RuleResult,
  type Sample,
} from "./report";

// A replay's counts and samples in words, for the terminal and for VS Code.

const NOUNS: Readonly<Record<Occasion, readonly [one: string, many: string]>> = {
  reply: ["reply", "replies"],
  file: ["change to a file", "changes to files"],
  commit: ["commit or pull request message", "commit or pull request messages"],
  call: ["tool call", "tool calls"],
  prompt: ["prompt", "prompts"],
  turn: ["turn", "turns"],
};

const VERBS = { deny: "would have stopped", ask: "would have asked about", none: "would have fired on" };

/** Such as "2 tool calls". */
export function countOf(n: number, occasion: Occasion): string {
  return counted(n, ...NOUNS[occasion]);
}

/** What would have happened to replies, such as "3 fixed". */
export function describeOutcomes({ fixed, sentBack, blocked, warned }: Counts): string[] {
  const named = Object.entries({ fixed, "sent back": sentBack, blocked, "with a warning": warned });
  return named.flatMap(([name, n]) => (n > 0 ? `${n} ${name}` : []));
}

/** Such as "3 fixed, broken in 1 change to a file", or "would have stopped 2 tool calls". */
export function describeEntryCounts(result: RuleResult | NudgeResult): string {
  const isRule = "byPeriod" in result;
  const verb = isRule ? "broken in" : VERBS[result.decision ?? "none"];
  const others = OCCASIONS.flatMap((occasion) => {
    const n = occasion === "reply" ? undefined : result.brokenIn[occasion];
    return n ? countOf(n, occasion) : [];
  });
  const parts = [
    ...(isRule ? describeOutcomes(result) : []),
    ...(others.length > 0 ? [`${verb} ${others.join(" and ")}`] : []),
  ];
  return parts.join(", ") || (result.skipped ? "left out" : "no finding");
}

/** One sample on one line. */
export function describeSample({ in: occasion, path, before, found, replacement, after }: Sample): string {
  if (!["reply", "file", "commit"].includes(occasion)) return oneLine(found + after);
  const place = path ?? (occasion === "commit" ? "commit" : undefined);
  const change = replacement === undefined ? "" : ` → ${replacement}`;
  return oneLine(`${place ? `${place}: ` : ""}${before}«${found}${change}»${after}`);
}
