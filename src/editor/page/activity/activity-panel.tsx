import type { VNode } from "preact";
import type { AuditEntry } from "../../messages";
import { timeAgo } from "../../time-ago";
import type { Editor } from "../editor";
import { Diff, Swap } from "../shared/diff";
import { usePaging } from "../shared/paging";
import { Send } from "../shared/send";
import { headlineOf } from "./headline";

const PAGE = 20;
const MOST_FINDINGS = 10;

export function ActivityPanel({ editor: { activity, state } }: { editor: Editor }): VNode {
  const [entries, more] = usePaging(activity?.entries ?? [], PAGE);
  const { audit } = { ...state.settings.beneath, ...state.settings.own, ...state.settings.above };
  return (
    <section class="single" aria-labelledby="activity-heading">
      <h2 id="activity-heading">Activity</h2>
      <p class="muted">
        {audit === "off"
          ? "The audit log is off in Settings, so nothing new is listed here."
          : `What your rules did lately, in all projects.${audit === "full" ? "" : " For whole texts, set the audit log to full in Settings."}`}
      </p>
      {activity?.entries.length === 0 && (
        <p class="empty">Nothing yet. When a rule acts, it shows here within seconds.</p>
      )}
      <ul class="rows">
        {entries.map((entry) => (
          <Item key={`${entry.time} ${entry.session} ${entry.findings[0]?.rule ?? ""}`} {...entry} />
        ))}
      </ul>
      {more}
    </section>
  );
}

function Item(entry: AuditEntry): VNode {
  const { time, channel, decision, cwd, findings, subject, before, after } = entry;
  const isNudge = channel === "nudge";
  const isGate = isNudge && decision === "deny";
  return (
    <li>
      <div class="heading">
        <h3>
          {headlineOf(entry)} {subject && <code>{subject}</code>}
        </h3>
        <span class="muted">
          <span title={cwd}>{cwd.split(/[\\/]/).at(-1)}</span>,{" "}
          <time dateTime={time} title={new Date(time).toLocaleString()}>
            {timeAgo(time)}
          </time>
        </span>
      </div>
      <ul class="findings">
        {findings.slice(0, MOST_FINDINGS).map(({ rule, action, message, from, to = "" }, i) => (
          <li key={i}>
            {isNudge ? "By" : <span class="tag">{action}</span>}{" "}
            <Send
              class="link"
              message={{
                type: "openEntry",
                sections: isNudge ? ["nudges"] : ["rules", "hooks"],
                id: rule,
                cwd,
              }}
            >
              {rule}
            </Send>{" "}
            {!isGate && (from === undefined ? message : <Swap from={from} to={to} />)}
          </li>
        ))}
        {findings.length > MOST_FINDINGS && (
          <li class="muted">And {findings.length - MOST_FINDINGS} more.</li>
        )}
      </ul>
      {before !== undefined && <Diff label="Before and after" before={before} after={after ?? before} />}
    </li>
  );
}
