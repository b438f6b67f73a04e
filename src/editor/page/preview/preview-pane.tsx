import type { ComponentChildren, VNode } from "preact";
import type { JsonObject, Sample } from "../../messages";
import { SAMPLE_KINDS } from "../drafts/samples";
import { asText } from "../drafts/values";
import { Sentence } from "../shared/sentence";
import { Messages, Result } from "./result";
import { SampleFields } from "./sample-fields";
import { RunScript } from "./script-pane";
import type { LatestPreview } from "./use-preview";

interface Props {
  readonly kinds: readonly Sample["kind"][];
  /** Absent for a nudge whose event has nothing to try. */
  readonly sample?: Sample;
  readonly latest: LatestPreview;
  /** False while a field that the form needs is empty. */
  readonly isComplete?: boolean;
  /** The entry in the form, if it has a command to run or a model to ask. */
  readonly runnable?: JsonObject;
  readonly onSample: (typed: Partial<Sample>) => void;
  readonly children?: ComponentChildren;
}

export function PreviewPane({
  kinds,
  sample,
  latest,
  isComplete = true,
  runnable,
  onSample,
  children,
}: Props): VNode {
  const { result, entry } = latest.preview ?? {};
  if (!isComplete)
    return (
      <section class="preview" aria-labelledby="preview-heading">
        <div class="heading">
          <h2 id="preview-heading">Try it</h2>
        </div>
        <p class="muted">Once the form is filled in, you see here what the rule does.</p>
      </section>
    );
  return (
    <section class="preview" aria-labelledby="preview-heading" tabIndex={0}>
      <div class="heading">
        <h2 id="preview-heading">{sample ? "Try it" : "When it fires"}</h2>
        {sample && (
          <select
            aria-label="What to try"
            value={sample.kind}
            onChange={(event) => onSample({ kind: event.currentTarget.value as Sample["kind"] })}
          >
            {kinds.map((kind) => (
              <option key={kind} value={kind}>
                on {SAMPLE_KINDS[kind]}
              </option>
            ))}
          </select>
        )}
      </div>
      {sample && <SampleFields sample={sample} asks={result?.asks} onInput={onSample} />}
      <div aria-busy={!latest.isCurrent}>
        <div role="status">{result && <h3 class={`outcome ${result.decision}`}>{result.outcome}</h3>}</div>
        {result && <Result {...result} />}
        {!sample && entry?.message && <Messages {...entry.message} />}
        {[entry?.silence ?? [], result?.caveats ?? []].flat().map((text) => (
          <p key={text} class="muted">
            <Sentence text={text} />
          </p>
        ))}
        {entry?.reach && entry.reach.level !== "full" && (
          <p class="muted">In your sessions: {entry.reach.text}</p>
        )}
      </div>
      {children}
      {/* A gate with no condition may have the command to stop in the wrong field. */}
      {runnable && latest.preview?.problems.length === 0 && (
        <RunScript
          entry={runnable}
          text={sample?.text ?? ""}
          label={runnable.check ? "Ask the model" : `Run ${asText(runnable.run)} on this computer now`}
        />
      )}
    </section>
  );
}
