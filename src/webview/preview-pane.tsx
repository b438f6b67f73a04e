import type { ComponentChild, VNode } from "preact";
import type { Preview, Report } from "../protocol/rule-editor";

const MOST_FINDINGS = 100;

interface Props {
  readonly sample: string;
  readonly preview: Preview | undefined;
  readonly onInput: (sample: string) => void;
}

export function PreviewPane({ sample, preview, onInput }: Props): VNode {
  return (
    <section class="preview" aria-labelledby="preview-heading">
      <h2 id="preview-heading">Preview</h2>
      <div class="field">
        <label for="sample">Sample text</label>
        <textarea
          id="sample"
          rows={4}
          value={sample}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
      </div>
      <div role="status">{preview && <Result {...preview} />}</div>
    </section>
  );
}

function Result({ sample, report }: Preview): VNode {
  const findings = report.findings.slice(0, MOST_FINDINGS);
  return (
    <>
      <h3>{outcome(report)}</h3>
      <output class={`text ${report.decision}`} aria-label="Result">
        {report.reason ?? report.text}
      </output>
      {findings.length > 0 && (
        <>
          <h3>Findings ({report.findings.length})</h3>
          <p class="text">{highlight(sample, findings)}</p>
          <ul class="findings">
            {findings.map(({ rule, action, message }, i) => (
              <li key={i}>
                <span class="tag">{action}</span> {message} <span class="muted">{rule}</span>
              </li>
            ))}
          </ul>
        </>
      )}
    </>
  );
}

function outcome({ decision, findings }: Report): string {
  if (decision !== "deny") return decision === "allow" ? "Delivered as it is" : "Delivered with fixes";
  return findings.some(({ action }) => action === "block")
    ? "Withheld, with this notice"
    : "Sent back to Claude, with this reason";
}

function highlight(sample: string, findings: Report["findings"]): ComponentChild[] {
  const parts: ComponentChild[] = [];
  let copied = 0;
  for (const { start, end } of findings) {
    if (end <= copied) continue;
    parts.push(sample.slice(copied, start), <mark>{sample.slice(Math.max(start, copied), end)}</mark>);
    copied = end;
  }
  return [...parts, sample.slice(copied)];
}
