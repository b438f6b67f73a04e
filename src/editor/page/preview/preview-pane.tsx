import type { ComponentChild, VNode } from "preact";
import type { Channel, Example, Preview, Report } from "../../messages";
import { Diff, TextBox } from "../shared/diff";
import { ReachLine } from "../shared/icons";
import { CHANNEL_NAMES } from "../shared/wording";
import type { LatestPreview } from "./use-preview";

const MOST_FINDINGS = 100;

interface Props {
  readonly sample: string;
  readonly channel: Channel;
  readonly channels: readonly Channel[];
  readonly latest: LatestPreview;
  readonly onSample: (sample: string) => void;
  readonly onChannel: (channel: Channel) => void;
  readonly kept: readonly Example[];
  /** Present while a rule's form is open. */
  readonly onKeep?: (example: Example) => void;
}

export function PreviewPane({
  sample,
  channel,
  channels,
  latest: { preview, isCurrent },
  onSample,
  onChannel,
  kept,
  onKeep,
}: Props): VNode {
  const made = preview?.rule?.example;
  const isKept = kept.some((each) => JSON.stringify(each) === JSON.stringify(made));
  const example = isCurrent && !isKept ? made : undefined;
  return (
    <section class="preview" aria-labelledby="preview-heading">
      <div class="heading">
        <h2 id="preview-heading">Preview</h2>
        <select
          aria-label="Treat the sample as"
          value={channel}
          onChange={(event) => onChannel(event.currentTarget.value as Channel)}
        >
          {channels.map((each) => (
            <option key={each} value={each}>
              as {CHANNEL_NAMES[each]}
            </option>
          ))}
        </select>
      </div>
      <div class="field">
        <div class="heading">
          <label for="sample">Sample text</label>
          {onKeep && (
            <button class="link" aria-disabled={!example} onClick={() => example && onKeep(example)}>
              {isKept ? "Kept as an example" : "Keep as an example"}
            </button>
          )}
        </div>
        <textarea
          id="sample"
          rows={3}
          value={sample}
          onInput={(event) => onSample(event.currentTarget.value)}
        />
      </div>
      <div role="status">{preview && <h3>{outcome(preview.report, channel)}</h3>}</div>
      <div aria-busy={!isCurrent}>{preview && <Result {...preview} />}</div>
    </section>
  );
}

function Result({ sample, report, rule }: Preview): VNode {
  const findings = report.findings.slice(0, MOST_FINDINGS);
  return (
    <>
      <TextBox label="Result" kind={report.decision}>
        {report.reason ?? report.text}
      </TextBox>
      {report.decision === "modify" && (
        <>
          <h3>Before and after</h3>
          <Diff label="Before and after" before={sample} after={report.text} />
        </>
      )}
      {findings.length > 0 && (
        <>
          <h3>Findings ({report.findings.length})</h3>
          <TextBox label="Findings in the sample">{highlight(sample, findings)}</TextBox>
          <ul class="findings">
            {findings.map(({ rule: id, action, message }, i) => (
              <li key={i}>
                <span class="tag">{action}</span> <strong>{id}</strong> {message}
              </li>
            ))}
          </ul>
        </>
      )}
      {rule && (
        <>
          <h3>This rule's reach</h3>
          <ReachLine {...rule.reach} />
        </>
      )}
    </>
  );
}

function outcome({ decision, findings }: Report, channel: Channel): string {
  if (decision !== "deny") return decision === "allow" ? "Delivered as it is" : "Delivered with fixes";
  if (findings.some(({ action }) => action === "block")) return "Withheld, with this notice";
  return `${channel === "prompt" ? "Handed back to you" : "Sent back to Claude"}, with this reason`;
}

function highlight(sample: string, findings: Report["findings"]): ComponentChild[] {
  const parts: ComponentChild[] = [];
  let copied = 0;
  for (const { start, end, message } of findings) {
    if (end <= copied) continue;
    parts.push(
      sample.slice(copied, start),
      <mark title={message}>{sample.slice(Math.max(start, copied), end)}</mark>,
    );
    copied = end;
  }
  return [...parts, sample.slice(copied)];
}
