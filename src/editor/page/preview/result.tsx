import type { ComponentChild, VNode } from "preact";
import type { SampleResult } from "../../messages";
import { Diff, TextBox } from "../shared/diff";

const MOST_FINDINGS = 100;

export function Result({ decision, before, after, findings: all, nudges }: SampleResult): VNode {
  const findings = all.slice(0, MOST_FINDINGS);
  return (
    <>
      {after !== "" && (
        <TextBox label="Result" kind={decision}>
          {after}
        </TextBox>
      )}
      {decision === "modify" && (
        <>
          <h3>Before and after</h3>
          <Diff label="Before and after" before={before} after={after} />
        </>
      )}
      {findings.length > 0 && (
        <>
          <h3>Findings ({all.length})</h3>
          {findings.some(({ action, end }) => action !== "fix" && end > 0) && (
            <TextBox label="Findings in the sample">{highlight(before, findings)}</TextBox>
          )}
          <ul class="findings">
            {findings.map(({ rule, action, message }, i) => (
              <li key={i}>
                <span class="tag">{action}</span> <strong>{rule}</strong> {message}
              </li>
            ))}
          </ul>
        </>
      )}
      {nudges.map(({ id, ...messages }) => (
        <div key={id}>
          <h3>{id} fires</h3>
          <Messages {...messages} />
        </div>
      ))}
    </>
  );
}

/** What each side gets from a nudge. */
export function Messages({ user, model }: { user: string; model: string }): VNode {
  return (
    <div class="pair">
      {Object.entries({ "You see": user, "Claude sees": model }).map(([side, text]) => (
        <div key={side}>
          <p>{side}</p>
          <TextBox label={side} kind={text ? "" : "nothing"}>
            {text || "Nothing"}
          </TextBox>
        </div>
      ))}
    </div>
  );
}

function highlight(sample: string, findings: SampleResult["findings"]): ComponentChild[] {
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
