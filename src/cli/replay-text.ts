import { type NudgeResult, type ReplayReport, type RuleResult, totalOf } from "../engine/replay/report";
import { countOf, describeEntryCounts, describeOutcomes, describeSample } from "../engine/replay/wording";
import { counted } from "../engine/text/counted";
import { oneLine, quote } from "../engine/text/quote";
import { describeProposal } from "../runtime/instructions/wording";
import type { Correction } from "../runtime/replay/corrections";

const BAR_WIDTH = 30;
const SAMPLES_SHOWN = 3;

/** A replay's report for a terminal. */
export function describeReplay(report: ReplayReport, corrections: readonly Correction[]): string {
  const { replies, calls, broken, transcripts, unreadable, cancelled, rules, nudges } = report;
  const outcomes = describeOutcomes(report).join(", ") || "no finding";
  const heading = [
    cancelled && "Cancelled. So far:",
    `${countOf(replies, "reply")} in ${counted(transcripts, "transcript")}: ${outcomes}.`,
    calls > 0 && `In those and ${countOf(calls, "call")}, a rule was broken ${counted(broken, "time")}.`,
    unreadable > 0 && `${counted(unreadable, "row")} could not be read.`,
    ...report.notes.map(oneLine),
  ];
  const details = replies + calls > 0 ? [...[...rules, ...nudges].map(describeEntry), chart(report)] : [];
  return [heading.filter(Boolean).join(" "), ...details, ...corrections.map(describeCorrection)]
    .filter(Boolean)
    .join("\n\n");
}

function describeEntry(result: RuleResult | NudgeResult): string {
  const { id, skipped, failed, failure, unchecked = "", samples } = result;
  const note = skipped ?? (failure ? `${failure} That happened ${counted(failed, "time")}.` : "");
  const lines = samples
    .slice(0, SAMPLES_SHOWN)
    .flatMap((sample) => [
      `  ${describeSample(sample)}`,
      ...(sample.why ? [`    ${oneLine(sample.why)}`] : []),
    ]);
  return [oneLine(`${id}: ${describeEntryCounts(result)}. ${note} ${unchecked}`).trim(), ...lines].join("\n");
}

function describeCorrection({ times, wordings, proposal }: Correction): string {
  return [
    `You typed this ${times} times, and no rule enforces it: ${wordings.map(quote).join(", ")}`,
    ...describeProposal(proposal).map((sentence) => `  Proposed: ${oneLine(sentence)}.`),
    '  "copydesk init" offers to add it.',
  ].join("\n");
}

function chart({ period, periods }: ReplayReport): string {
  const most = Math.max(0, ...periods.map(totalOf));
  const rows = periods.map((each) => {
    const bar = "█".repeat(Math.ceil((BAR_WIDTH * totalOf(each)) / most));
    return `  ${each.start}  ${bar.padEnd(BAR_WIDTH)}  ${totalOf(each)} of ${each.replies}`;
  });
  return most === 0 ? "" : [`Replies with a finding, by ${period}:`, ...rows].join("\n");
}
