import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { JsonObject, PreviewRequest } from "../../messages";
import { changesFor, rebased } from "../drafts/changes";
import { type Draft, entryOf, schemaOf, taskOf, titleOf } from "../drafts/draft";
import { formProblems } from "../drafts/problems";
import { kindsFor, sampleFor } from "../drafts/samples";
import { asText, valueAt } from "../drafts/values";
import type { PageProps } from "../page-props";
import { PreviewPane } from "../preview/preview-pane";
import { ScriptPane } from "../preview/script-pane";
import { usePreview } from "../preview/use-preview";
import { AdvancedFields } from "./advanced-fields";
import { examplesIn, Examples, KeepExample } from "./examples";
import { FormNotices } from "./form-notices";
import { FORM_ID, SaveBar } from "./save-bar";
import { TaskFields } from "./task-fields";

/** One entry's short form over its full one, beside the preview. */
export function EntryForm({ draft, ...props }: PageProps & { draft: Draft }): VNode {
  const { editor, forms } = props;
  const { section, value } = draft;
  const task = taskOf(draft);
  const [isAdvanced, setAdvanced] = useState(!task);
  const entry = useMemo(() => entryOf(draft, editor), [draft, editor.state]);
  const withEvent = { event: valueAt(schemaOf(draft, editor), "properties", "event", "default"), ...entry };
  const kinds = kindsFor(section, withEvent);
  const problems = formProblems(draft, editor, isAdvanced);
  // Half a gate would stop everything, so it is not tried.
  const isComplete = problems.missing.length === 0;
  const request = useMemo(
    (): PreviewRequest => ({
      sample: isComplete ? sampleFor(kinds, entry, draft.sample) : undefined,
      // If the file has changed under the form, the preview is still of what the form shows.
      changes: changesFor(draft, editor) ?? changesFor(rebased(draft, editor), editor) ?? [],
      edited: { section, id: asText(entry.id) },
    }),
    [entry, isComplete],
  );
  const latest = usePreview(request);
  const onInput = (next: JsonObject): void => forms.update({ ...draft, value: next, isTouched: true });
  const onSample = (typed: Draft["sample"]): void =>
    forms.update({ ...draft, sample: { ...draft.sample, ...typed } });
  const onExamples = (examples: readonly unknown[]): void =>
    onInput({ ...value, examples: examples.length > 0 ? examples : undefined });
  const fieldProps = { editor, draft, entry, onInput };

  useLayoutEffect(() => {
    // In a narrow pane the form needs the room that the header takes.
    if (matchMedia("(max-width: 759px)").matches) document.getElementById("panel")?.scrollIntoView();
    else window.scrollTo(0, 0);
    document.querySelector<HTMLElement>("form :is(input[type=text], textarea, select)")?.focus();
  }, []);

  return (
    <>
      <div class="columns">
        <form id={FORM_ID} aria-labelledby="form-heading">
          <div class="heading">
            <h2 id="form-heading">{titleOf(draft)}</h2>
            <button type="button" class="link" onClick={forms.showList}>
              Back to the list
            </button>
          </div>
          <FormNotices {...fieldProps} />
          {task && <TaskFields {...fieldProps} task={task} />}
          <Examples
            examples={examplesIn(value.examples)}
            grades={latest.isCurrent ? latest.preview?.entry?.grades : undefined}
            onInput={onExamples}
          />
          <details open={isAdvanced} onToggle={({ currentTarget }) => setAdvanced(currentTarget.open)}>
            <summary>Advanced</summary>
            {isAdvanced && <AdvancedFields {...fieldProps} />}
          </details>
        </form>
        {section === "hooks" ? (
          <ScriptPane entry={entry} text={draft.sample?.text} onText={(text) => onSample({ text })} />
        ) : (
          <PreviewPane
            {...{ kinds, latest, isComplete, onSample }}
            sample={request.sample}
            runnable={entry.run !== undefined || entry.check === "judge" ? entry : undefined}
          >
            <KeepExample examples={examplesIn(value.examples)} latest={latest} onInput={onExamples} />
          </PreviewPane>
        )}
      </div>
      <SaveBar {...props} {...{ draft, latest }} problems={problems} />
    </>
  );
}
