import type { VNode } from "preact";
import type { ReplayReport, RuleResult, Sample } from "../../messages";
import { Swap } from "../shared/diff";
import { usePaging } from "../shared/paging";
import { counted } from "../shared/wording";
import { Chart, describeCounts, Sparkline, totalOf } from "./chart";

const PAGE = 50;

export function ReplayResults({
  report,
  onOpen,
}: {
  report: ReplayReport;
  onOpen: (id: string) => void;
}): VNode {
  const [rules, more] = usePaging(
    report.rules.toSorted((a, b) => totalOf(b) - totalOf(a)),
    PAGE,
  );
  return (
    <>
      {report.periods.some(totalOf) && <Chart {...report} />}
      <ul class="rows">
        {rules.map((rule) => (
          <Result key={rule.id} rule={rule} onOpen={() => onOpen(rule.id)} />
        ))}
      </ul>
      {more}
    </>
  );
}

function Result({ rule, onOpen }: { rule: RuleResult; onOpen: () => void }): VNode {
  const { id, skipped, failed, samples, byPeriod } = rule;
  const note =
    skipped ?? (failed > 0 ? `It failed on ${counted(failed, "reply", "replies")}.` : rule.unchecked);
  return (
    <li>
      <div class="heading">
        <h3>
          <button class="link" onClick={onOpen}>
            {id}
          </button>
        </h3>
        <span class="grows">{skipped && totalOf(rule) === 0 ? "left out" : describeCounts(rule)}</span>
        {byPeriod.length > 1 && totalOf(rule) > 0 && <Sparkline counts={byPeriod} />}
      </div>
      {note && <p class="muted">{note}</p>}
      <ul class="samples">
        {samples.map((sample, i) => (
          <SampleLine key={i} {...sample} />
        ))}
      </ul>
    </li>
  );
}

function SampleLine({ time, before, found, replacement, after }: Sample): VNode {
  return (
    <li title={time && new Date(time).toLocaleString()}>
      {before}
      {replacement === undefined ? <mark>{found}</mark> : <Swap from={found} to={replacement} />}
      {after}
    </li>
  );
}
