import type { VNode } from "preact";
import { type AuditEntry, type Section, SECTIONS } from "../messages";
import { timeAgo } from "../time-ago";
import type { Editor } from "./editor";
import { Diff, Swap } from "./shared/diff";
import { usePaging } from "./shared/paging";
import { CHANNEL_NAMES } from "./shared/wording";

const PAGE = 20;
const MOST_FINDINGS = 10;
const OUTCOMES = { allow: "A warning on", modify: "Fixed", deny: "Stopped" } as const;

interface Props {
  readonly editor: Editor;
  readonly onOpen: (section: Section, id: string) => void;
}

export function ActivityPanel(props: Props): VNode {
  const { activity, state } = props.editor;
  const [entries, more] = usePaging(activity?.entries ?? [], PAGE);
  const { audit } = { ...state.settings.beneath, ...state.settings.own, ...state.settings.above };
  return (
    <section class="single" aria-labelledby="activity-heading">
      <h2 id="activity-heading">Activity</h2>
      <p class="muted">
        {audit === "off"
          ? "The audit log is off in Settings, so nothing new is listed here."
          : `The newest findings, from all projects.${audit === "full" ? "" : " For whole texts, set the audit log to full in Settings."}`}
      </p>
      {activity?.entries.length === 0 && (
        <p class="empty">Nothing yet. A finding shows here within seconds of the reply.</p>
      )}
      <ul class="rows">
        {entries.map((entry) => (
          <Item key={`${entry.time} ${entry.session} ${entry.channel}`} {...props} entry={entry} />
        ))}
      </ul>
      {more}
    </section>
  );
}

function Item({ editor, onOpen, entry }: Props & { entry: AuditEntry }): VNode {
  const { time, channel, decision, cwd, findings, before, after } = entry;
  const sections = channel === "nudge" ? (["nudges"] as const) : SECTIONS.filter((each) => each !== "nudges");
  return (
    <li>
      <div class="heading">
        <h3>
          {channel === "nudge"
            ? decision === "deny"
              ? "A gate closed"
              : "A nudge failed"
            : `${OUTCOMES[decision]} ${CHANNEL_NAMES[channel]}`}
        </h3>
        <span class="muted">
          <span title={cwd}>{cwd.split(/[\\/]/).at(-1)}</span>,{" "}
          <time dateTime={time} title={new Date(time).toLocaleString()}>
            {timeAgo(time)}
          </time>
        </span>
      </div>
      <ul class="findings">
        {findings.slice(0, MOST_FINDINGS).map(({ rule, action, message, from, to = "" }, i) => {
          const section = sections.find((each) => editor.state.lists[each].some(({ id }) => id === rule));
          return (
            <li key={i}>
              <span class="tag">{action}</span>{" "}
              {section ? (
                <button class="link" onClick={() => onOpen(section, rule)}>
                  {rule}
                </button>
              ) : (
                <strong>{rule}</strong>
              )}{" "}
              {from === undefined ? message : <Swap from={from} to={to} />}
            </li>
          );
        })}
        {findings.length > MOST_FINDINGS && (
          <li class="muted">And {findings.length - MOST_FINDINGS} more.</li>
        )}
      </ul>
      {before !== undefined && <Diff label="Before and after" before={before} after={after ?? before} />}
    </li>
  );
}
