import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Change, ReplayReport } from "../../messages";
import { useMessage, vscode } from "../channel";
import type { Editor } from "../editor";
import { counted } from "../shared/wording";
import { describeCounts } from "./chart";
import { Explanation } from "./explanation";
import { ReplayResults } from "./results";

const SPANS = { 7: "Last 7 days", 30: "Last 30 days", 90: "Last 90 days", 0: "All time" };

/** The state of the Replay tab. */
export interface Replay {
  /** From 0 to 1, while it runs. */
  readonly share?: number;
  readonly report?: ReplayReport;
  readonly days: number;
  readonly setDays: (days: number) => void;
  /** Undefined until the user chooses. */
  readonly isForProject?: boolean;
  readonly setForProject: (isForProject: boolean) => void;
  readonly start: (changes: readonly Change[], isForProject: boolean) => void;
}

/** Kept above the tab, so that a replay goes on while the user looks at another. */
export function useReplay(): Replay {
  const [run, setRun] = useState<Pick<Replay, "share" | "report">>({});
  const [days, setDays] = useState(0);
  const [isForProject, setForProject] = useState<boolean>();
  useMessage("replaying", ({ share }) => setRun({ share }));
  useMessage("replayed", ({ report }) => setRun({ report }));
  function start(changes: readonly Change[], forProject: boolean): void {
    setRun({ share: 0 });
    vscode.postMessage({ type: "replay", changes, days, isForProject: forProject });
  }
  return { ...run, days, setDays, isForProject, setForProject, start };
}

interface Props {
  readonly replay: Replay;
  /** Those of the rule that is open in the form. */
  readonly changes: readonly Change[];
  readonly editor: Editor;
}

export function ReplayPanel({ replay, changes, editor }: Props): VNode {
  const { layer, layers } = editor.state;
  const {
    share,
    report,
    days,
    setDays,
    setForProject,
    start,
    isForProject = layer === "project" || layer === "local",
  } = replay;
  const isRunning = share !== undefined;
  return (
    <section class="single" aria-labelledby="replay-heading">
      <div class="heading">
        <h2 id="replay-heading">Replay</h2>
        {layers.length > 1 && (
          <select
            aria-label="Sessions"
            value={String(isForProject)}
            onChange={(event) => setForProject(event.currentTarget.value === "true")}
          >
            <option value="false">All projects</option>
            <option value="true">This project</option>
          </select>
        )}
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
          onClick={() =>
            isRunning ? vscode.postMessage({ type: "cancelReplay" }) : start(changes, isForProject)
          }
        >
          {isRunning ? "Cancel" : "Run replay"}
        </button>
      </div>
      <p class="muted">
        What the rules in the list{changes.length > 0 && ", with the one in the open form,"} would have done
        to past replies, commands, files and commits. It changes nothing, runs nothing and calls no model.
      </p>
      {isRunning && <progress aria-label="Replay" value={share} />}
      <div role="status">{report && <p class="notice live">{summaryOf(report)}</p>}</div>
      <Explanation />
      {report && report.replies + report.calls > 0 && <ReplayResults {...{ report, editor }} />}
    </section>
  );
}

function summaryOf(report: ReplayReport): string {
  const { replies, calls, broken, transcripts, unreadable, cancelled } = report;
  if (replies + calls === 0 && !cancelled) return "There is no session with a reply in this period.";
  return [
    cancelled && "Cancelled. So far:",
    `Rules were broken ${counted(broken, "time")} in ${counted(transcripts, "session")}.`,
    `Of ${counted(replies, "reply", "replies")}: ${describeCounts(report)}.`,
    calls > 0 && `Also checked: ${counted(calls, "tool call")}.`,
    unreadable > 0 && `${counted(unreadable, "line")} of the transcripts could not be read.`,
  ]
    .filter(Boolean)
    .join(" ");
}
