import { type NudgeResult, type ReplayReport, type RuleResult, totalOf } from "../engine/replay/report";
import { countOf, describeEntryCounts, describeOutcomes, describeSample } from "../engine/replay/wording";
import { counted } from "../engine/text/counted";
import { oneLine } from "../engine/text/quote";

const BAR_WIDTH = 30;
const SAMPLES_SHOWN = 3;

/** A replay's report for a terminal. */
export function describeReplay(report: ReplayReport): string {
  const { replies, calls, broken, transcripts, unreadable, cancelled, rules, nudges } = report;
  const outcomes = describeOutcomes(report).join(", ") || "no finding";
  const heading = [
    cancelled && "Cancelled. So far:",
    `${countOf(replies, "reply")} in ${counted(transcripts, "transcript")}: ${outcomes}.`,
    calls > 0 && `In those and ${countOf(calls, "call")}, a rule was broken ${counted(broken, "time")}.`,
    unreadable > 0 && `${counted(unreadable, "row")} could not be read.`,
  ];
  const details = replies + calls > 0 ? [...[...rules, ...nudges].map(describeEntry), chart(report)] : [];
  return [heading.filter(Boolean).join(" "), ...details].filter(Boolean).join("\n\n");
}

function describeEntry(result: RuleResult | NudgeResult): string {
  const { id, skipped, failed, unchecked = "", samples } = result;
  const note = skipped ?? (failed > 0 ? `It failed ${counted(failed, "time")}.` : "");
  const lines = samples.slice(0, SAMPLES_SHOWN).map((sample) => `  ${describeSample(sample)}`);
  return [oneLine(`${id}: ${describeEntryCounts(result)}. ${note} ${unchecked}`).trim(), ...lines].join("\n");
}

function chart({ period, periods }: ReplayReport): string {
  const most = Math.max(0, ...periods.map(totalOf));
  const rows = periods.map((each) => {
    const bar = "█".repeat(Math.ceil((BAR_WIDTH * totalOf(each)) / most));
    return `  ${each.start}  ${bar.padEnd(BAR_WIDTH)}  ${totalOf(each)} of ${each.replies}`;
  });
  return most === 0 ? "" : [`Replies with a finding, by ${period}:`, ...rows].join("\n");
}
