import {
  type Counts,
  type ReplayReport,
  type RuleResult,
  type Sample,
  totalOf,
} from "../engine/replay/report";
import { oneLine } from "../engine/text/quote";

const BAR_WIDTH = 30;
const SAMPLES_SHOWN = 3;

const count = (n: number, one: string, many = `${one}s`): string => `${n} ${n === 1 ? one : many}`;

/** A replay's report for a terminal. */
export function describeReplay(report: ReplayReport): string {
  const { replies, transcripts, unreadable, cancelled } = report;
  const heading = [
    cancelled && "Cancelled. So far:",
    `${count(replies, "reply", "replies")} in ${count(transcripts, "transcript")}: ${outcomes(report)}.`,
    unreadable > 0 && `${count(unreadable, "row")} could not be read.`,
  ];
  const parts = [
    heading.filter(Boolean).join(" "),
    ...(replies > 0 ? [...report.rules.map(describeRule), chart(report)] : []),
  ];
  return parts.filter(Boolean).join("\n\n");
}

function outcomes({ fixed, sentBack, blocked, warned }: Counts): string {
  const named = Object.entries({ fixed, "sent back": sentBack, blocked, "with a warning": warned });
  return named.flatMap(([name, n]) => (n > 0 ? `${n} ${name}` : [])).join(", ") || "no finding";
}

function describeRule(rule: RuleResult): string {
  const { id, skipped, failed, samples } = rule;
  const note = skipped ?? (failed > 0 ? `It failed on ${count(failed, "reply", "replies")}.` : "");
  const heading = `${id}: ${skipped && totalOf(rule) === 0 ? "left out" : outcomes(rule)}. ${note} ${rule.unchecked ?? ""}`;
  return [oneLine(heading).trim(), ...samples.slice(0, SAMPLES_SHOWN).map(describeSample)].join("\n");
}

function describeSample({ before, found, replacement, after }: Sample): string {
  return `  ${oneLine(`${before}«${found}${replacement === undefined ? "" : ` → ${replacement}`}»${after}`)}`;
}

function chart({ period, periods }: ReplayReport): string {
  const most = Math.max(0, ...periods.map(totalOf));
  const rows = periods.map((each) => {
    const bar = "█".repeat(Math.ceil((BAR_WIDTH * totalOf(each)) / most));
    return `  ${each.start}  ${bar.padEnd(BAR_WIDTH)}  ${totalOf(each)} of ${each.replies}`;
  });
  return most === 0 ? "" : [`Replies with a finding, by ${period}:`, ...rows].join("\n");
}
