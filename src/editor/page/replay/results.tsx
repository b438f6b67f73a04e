import type { VNode } from "preact";
import {
  describeEntryCounts,
  type NudgeResult,
  type ReplayReport,
  type ReplaySample,
  type RuleResult,
} from "../../messages";
import type { Editor } from "../editor";
import { Swap } from "../shared/diff";
import { usePaging } from "../shared/paging";
import { Send } from "../shared/send";
import { Sentence } from "../shared/sentence";
import { counted } from "../shared/wording";
import { Chart, Sparkline, totalOf } from "./chart";

const PAGE = 50;

export function ReplayResults({ report, editor }: { report: ReplayReport; editor: Editor }): VNode {
  const [results, more] = usePaging(
    [...report.rules, ...report.nudges].sort((a, b) => b.broken - a.broken),
    PAGE,
  );
  return (
    <>
      {report.periods.some(totalOf) && <Chart {...report} />}
      <ul class="rows">
        {results.map((result) => (
          <Result key={`${String("byPeriod" in result)} ${result.id}`} {...{ result, editor }} />
        ))}
      </ul>
      {more}
    </>
  );
}

function Result({
  result,
  editor: { state, activity },
}: {
  result: RuleResult | NudgeResult;
  editor: Editor;
}): VNode {
  const { id, skipped, unchecked, failed, samples } = result;
  const isRule = "byPeriod" in result;
  const section = isRule ? "rules" : "nudges";
  // The entry of an open form is not in the list yet.
  const entry = state.entries.find((each) => each.section === section && each.id === id);
  const isEnforced =
    isRule && !skipped && activity?.lastFired.some((each) => each.section === section && each.id === id);
  const notes = [
    skipped,
    failed > 0 && `It failed ${counted(failed, "time")}.`,
    unchecked,
    isEnforced &&
      "This rule is already enforced. What it corrected is not in the transcripts, and not counted here.",
  ];
  return (
    <li data-id={id}>
      <div class="heading">
        <h3>{entry ? <Sentence text={entry.sentence} /> : id}</h3>
        {isRule && result.byPeriod.length > 1 && totalOf(result) > 0 && (
          <Sparkline counts={result.byPeriod} />
        )}
      </div>
      <p class="facts">
        <strong class="count">{describeEntryCounts(result)}</strong>
        {entry ? (
          <Send class="link" message={{ type: "openEntry", sections: [section], id }}>
            {id}
          </Send>
        ) : (
          "not saved yet"
        )}
      </p>
      {notes.some(Boolean) && <p class="muted">{notes.filter(Boolean).join(" ")}</p>}
      <ul class="samples">
        {samples.map((sample, i) => (
          <SampleLine key={i} {...sample} />
        ))}
      </ul>
    </li>
  );
}

function SampleLine({ time, in: occasion, path, before, found, replacement, after }: ReplaySample): VNode {
  const place = path ?? (occasion === "commit" && "Commit message");
  const finding = replacement === undefined ? <mark>{found}</mark> : <Swap from={found} to={replacement} />;
  return (
    <li title={time && new Date(time).toLocaleString()}>
      {place && <span class="muted">{place}: </span>}
      {before}
      {occasion === "call" ? <code>{found}</code> : finding}
      {after}
    </li>
  );
}
