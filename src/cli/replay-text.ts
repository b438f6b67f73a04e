import {
  type Counts,
  type EntryResult,
  type NudgeResult,
  type Occasion,
  OCCASIONS,
  type ReplayReport,
  type RuleResult,
  type Sample,
  totalOf,
} from "../engine/replay/report";
import { oneLine } from "../engine/text/quote";

const BAR_WIDTH = 30;
const SAMPLES_SHOWN = 3;

const NOUNS: Readonly<Record<Occasion, readonly [one: string, many: string]>> = {
  reply: ["reply", "replies"],
  file: ["change to a file", "changes to files"],
  commit: ["commit or pull request message", "commit or pull request messages"],
  call: ["tool call", "tool calls"],
  prompt: ["prompt", "prompts"],
  turn: ["turn", "turns"],
};

const count = (n: number, one: string, many = `${one}s`): string => `${n} ${n === 1 ? one : many}`;

/** A replay's report for a terminal. */
export function describeReplay(report: ReplayReport): string {
  const { replies, calls, broken, transcripts, unreadable, cancelled, rules, nudges } = report;
  const heading = [
    cancelled && "Cancelled. So far:",
    `${count(replies, ...NOUNS.reply)} in ${count(transcripts, "transcript")}: ${outcomes(report).join(", ") || "no finding"}.`,
    calls > 0 &&
      `With ${count(calls, ...NOUNS.call)}, your rules were broken ${count(broken, "time")} in all.`,
    unreadable > 0 && `${count(unreadable, "row")} could not be read.`,
  ];
  const entries = [...rules.map(describeRule), ...nudges.map(describeNudge)];
  const parts = [
    heading.filter(Boolean).join(" "),
    ...(replies + calls > 0 ? [...entries, chart(report)] : []),
  ];
  return parts.filter(Boolean).join("\n\n");
}

/** One sample on one line. */
export function describeSample({ in: occasion, path, before, found, replacement, after }: Sample): string {
  if (!["reply", "file", "commit"].includes(occasion)) return oneLine(found + after);
  const place = path ?? (occasion === "commit" ? "commit" : undefined);
  const change = replacement === undefined ? "" : ` → ${replacement}`;
  return oneLine(`${place ? `${place}: ` : ""}${before}«${found}${change}»${after}`);
}

function outcomes({ fixed, sentBack, blocked, warned }: Counts): string[] {
  const named = Object.entries({ fixed, "sent back": sentBack, blocked, "with a warning": warned });
  return named.flatMap(([name, n]) => (n > 0 ? `${n} ${name}` : []));
}

/** Such as "2 tool calls", for all but replies. */
function occasions({ brokenIn }: EntryResult): string[] {
  return OCCASIONS.flatMap((each) =>
    each !== "reply" && brokenIn[each] ? count(brokenIn[each], ...NOUNS[each]) : [],
  );
}

function describeRule(rule: RuleResult): string {
  return describeEntry(rule, [...outcomes(rule), ...occasions(rule).map((each) => `broken in ${each}`)]);
}

function describeNudge(nudge: NudgeResult): string {
  const verb = { deny: "would have stopped", ask: "would have asked about", none: "would have fired on" };
  return describeEntry(
    nudge,
    occasions(nudge).map((each) => `${verb[nudge.decision ?? "none"]} ${each}`),
  );
}

function describeEntry(
  { id, skipped, failed, unchecked = "", samples }: EntryResult,
  counts: string[],
): string {
  const note = skipped ?? (failed > 0 ? `It failed ${count(failed, "time")}.` : "");
  const heading = `${id}: ${counts.join(", ") || (skipped ? "left out" : "no finding")}. ${note} ${unchecked}`;
  const lines = samples.slice(0, SAMPLES_SHOWN).map((sample) => `  ${describeSample(sample)}`);
  return [oneLine(heading).trim(), ...lines].join("\n");
}

function chart({ period, periods }: ReplayReport): string {
  const most = Math.max(0, ...periods.map(totalOf));
  const rows = periods.map((each) => {
    const bar = "█".repeat(Math.ceil((BAR_WIDTH * totalOf(each)) / most));
    return `  ${each.start}  ${bar.padEnd(BAR_WIDTH)}  ${totalOf(each)} of ${each.replies}`;
  });
  return most === 0 ? "" : [`Replies with a finding, by ${period}:`, ...rows].join("\n");
}
