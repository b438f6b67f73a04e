import type { VNode } from "preact";
import { type Counts, describeOutcomes, type ReplayReport } from "../../messages";
import { counted } from "../shared/wording";

const OUTCOMES = {
  fixed: "fixed",
  sentBack: "sent back",
  blocked: "blocked",
  warned: "with a warning",
} as const;
const KEYS = Object.keys(OUTCOMES) as (keyof Counts)[];

export const totalOf = (counts: Counts): number => KEYS.reduce((sum, key) => sum + counts[key], 0);

export function describeCounts(counts: Counts): string {
  return describeOutcomes(counts).join(", ") || "no finding";
}

const share = (part: number, most: number): string => `${(100 * part) / Math.max(1, most)}%`;

export function Chart({ period, periods }: ReplayReport): VNode {
  const most = Math.max(...periods.map(totalOf));
  const lines = periods.map(
    (each) => `${each.start}: ${describeCounts(each)}, of ${each.replies.toLocaleString()}`,
  );
  return (
    <figure>
      <figcaption class="heading">
        <strong>Replies that broke a rule, by {period}</strong>
        <span class="legend">
          {KEYS.map((key) => (
            <span key={key}>
              <i class={key} /> {OUTCOMES[key]}
            </span>
          ))}
        </span>
      </figcaption>
      <div class="muted axis">{counted(most, "reply", "replies")}</div>
      <div class="chart" role="img" aria-label={lines.join(". ")}>
        {periods.map((each, i) => (
          <div key={each.start} title={lines[i]}>
            {KEYS.map(
              (key) =>
                each[key] > 0 && <i key={key} class={key} style={{ height: share(each[key], most) }} />,
            )}
          </div>
        ))}
      </div>
      <div class="heading muted axis">
        <span>{periods[0]?.start}</span>
        <span>{periods.length > 1 && periods.at(-1)?.start}</span>
      </div>
    </figure>
  );
}

export function Sparkline({ counts }: { counts: readonly number[] }): VNode {
  const most = Math.max(...counts);
  return (
    <span class="sparkline" role="img" aria-label={`Over time: ${counts.join(", ")}`}>
      {counts.map((count, i) => (
        <i key={i} style={{ height: share(count, most) }} />
      ))}
    </span>
  );
}
