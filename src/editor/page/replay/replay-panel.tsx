import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Change, ReplayReport } from "../../messages";
import { useMessage, vscode } from "../channel";
import { counted } from "../shared/wording";
import { describeCounts } from "./chart";
import { ReplayResults } from "./results";

const SPANS = { 7: "Last 7 days", 30: "Last 30 days", 90: "Last 90 days", 0: "All time" };

/** The state of the Replay tab. */
export interface Replay {
  /** From 0 to 1, while it runs. */
  readonly share?: number;
  readonly report?: ReplayReport;
  readonly days: number;
  readonly setDays: (days: number) => void;
  readonly start: (changes: readonly Change[]) => void;
}

/** Kept above the tab, so that a replay goes on while the user looks at another. */
export function useReplay(): Replay {
  const [run, setRun] = useState<Pick<Replay, "share" | "report">>({});
  const [days, setDays] = useState(0);
  useMessage("replaying", ({ share }) => setRun({ share }));
  useMessage("replayed", ({ report }) => setRun({ report }));
  function start(changes: readonly Change[]): void {
    setRun({ share: 0 });
    vscode.postMessage({ type: "replay", changes, days });
  }
  return { ...run, days, setDays, start };
}

interface Props {
  readonly replay: Replay;
  /** Those of the rule that is open in the form. */
  readonly changes: readonly Change[];
  readonly onOpen: (id: string) => void;
}

export function ReplayPanel({
  replay: { share, report, days, setDays, start },
  changes,
  onOpen,
}: Props): VNode {
  const isRunning = share !== undefined;
  return (
    <section class="single" aria-labelledby="replay-heading">
      <div class="heading">
        <h2 id="replay-heading">Replay</h2>
        <select
          aria-label="Period"
          value={days}
          onChange={(event) => setDays(Number(event.currentTarget.value))}
        >
          {Object.entries(SPANS).map(([value, title]) => (
            <option key={value} value={value}>
              {title}
            </option>
          ))}
        </select>
        <button
          class={isRunning ? "secondary" : ""}
          onClick={() => (isRunning ? vscode.postMessage({ type: "cancelReplay" }) : start(changes))}
        >
          {isRunning ? "Cancel" : "Run replay"}
        </button>
      </div>
      <p class="muted">
        What the rules as they stand here{changes.length > 0 && ", with the one in the open form,"} would have
        done to Claude's past replies. It changes nothing, runs no handler and calls no model.
      </p>
      {isRunning && <progress aria-label="Replay" value={share} />}
      <div role="status">{report && <p class="notice live">{summaryOf(report)}</p>}</div>
      {report && report.replies > 0 && <ReplayResults report={report} onOpen={onOpen} />}
    </section>
  );
}

function summaryOf(report: ReplayReport): string {
  const { replies, transcripts, unreadable, cancelled } = report;
  if (replies === 0 && !cancelled) return "Claude Code has no transcript with a reply in this period.";
  return [
    cancelled && "Cancelled. So far:",
    `${counted(replies, "reply", "replies")} in ${counted(transcripts, "transcript")}: ${describeCounts(report)}.`,
    unreadable > 0 && `${counted(unreadable, "row")} could not be read.`,
  ]
    .filter(Boolean)
    .join(" ");
}
