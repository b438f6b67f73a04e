import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { changesFor, rebased, stuckFields } from "../drafts/changes";
import type { Draft } from "../drafts/draft";
import type { FormProblems } from "../drafts/problems";
import type { PageProps } from "../page-props";
import type { LatestPreview } from "../preview/use-preview";
import { Problems } from "../shared/problems";
import { Sentence } from "../shared/sentence";

/** The id of the form that the bar saves. */
export const FORM_ID = "form";

interface Props extends PageProps {
  readonly draft: Draft;
  readonly latest: LatestPreview;
  readonly problems: FormProblems;
}

/** Says what the form will do or what is wrong with it, and saves it. It stays at the bottom of the pane. */
export function SaveBar({ editor, forms, saver, draft, latest, problems: { missing, rows } }: Props): VNode {
  const [attempt, setAttempt] = useState<{ isPending: boolean; hasSeenWarning: boolean }>();
  const isConflict = editor.state.parses && !saver.isBusy && !changesFor(draft, editor);
  const isTooEarly = !attempt && !draft.isTouched && !draft.original;
  const own = [...(attempt ? missing : []), ...rows].map(
    (message) => ({ severity: "error", message }) as const,
  );
  const problems = [...own, ...(missing.length > 0 || isTooEarly ? [] : (latest.preview?.problems ?? []))];
  const hasError = problems.some(({ severity }) => severity === "error");
  const hasWarning = !hasError && problems.length > 0;
  const stuck = stuckFields(draft, editor);
  const sentence = missing.length === 0 && !hasError && latest.preview?.entry?.sentence;

  // Saving waits for the verdict on what was typed last, so that a broken rule never reaches the file.
  useEffect(() => {
    if (!attempt?.isPending || !latest.isCurrent || saver.isBusy) return;
    setAttempt({ ...attempt, isPending: false });
    if (hasError || !latest.preview || (hasWarning && !attempt.hasSeenWarning)) return;
    const done = sentence ? `Saved: ${sentence}` : "Saved.";
    saver.save({ changes: (now) => changesFor(draft, now), done, onSaved: () => forms.close(draft.key) });
  }, [attempt, latest.isCurrent, saver.isBusy]);
  // A form that is known to be wrong does not wait, or it would be saved halfway through its correction.
  const isKnownWrong = missing.length + rows.length > 0 || (hasError && latest.isCurrent);
  useSubmit(() => setAttempt({ isPending: !isKnownWrong, hasSeenWarning: hasWarning }));

  return (
    <div ref={usePublishedHeight()} class="actions">
      <div
        class="remarks"
        role="group"
        aria-label="Before you save"
        tabIndex={problems.length > 0 ? 0 : undefined}
      >
        {latest.preview?.entry?.runs.map((command) => (
          <p key={command} class="notice warning">
            <span>
              Copydesk will run <code>{command}</code> on your computer.
            </span>
          </p>
        ))}
        <Problems problems={problems} />
        {stuck.length > 0 && (
          <p class="notice warning">
            {stuck.join(", ")}: what comes from an earlier file or a pack can be changed here, but not
            removed.
          </p>
        )}
        {isConflict && (
          <p class="notice warning">
            The file has changed since this form was opened.
            <button class="link" onClick={() => forms.update(rebased(draft, editor))}>
              Keep what is in the form
            </button>
          </p>
        )}
      </div>
      <div class="buttons">
        <button type="submit" form={FORM_ID} disabled={isConflict || !editor.state.parses}>
          {hasWarning ? "Save anyway" : "Save"}
        </button>
        <button type="button" class="secondary" onClick={() => forms.close(draft.key)}>
          Cancel
        </button>
        {sentence && (
          <span class="sentence">
            <Sentence text={sentence} />
          </span>
        )}
      </div>
    </div>
  );
}

/** Calls back for the form's submit, and for Ctrl+S anywhere in the page. */
function useSubmit(onSubmit: () => void): void {
  useLayoutEffect(() => {
    const submit = (event: Event): void => {
      event.preventDefault();
      event.stopPropagation();
      onSubmit();
    };
    const onKey = (event: KeyboardEvent): void => {
      if ((event.ctrlKey || event.metaKey) && event.key === "s") submit(event);
    };
    const listening = new AbortController();
    document.body.addEventListener("submit", submit, listening);
    document.body.addEventListener("keydown", onKey, listening);
    return () => listening.abort();
  });
}

/** Tells the style sheet how high the bar is, so that the preview can rest on it in a narrow pane. */
function usePublishedHeight(): { current: HTMLDivElement | null } {
  const bar = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { style } = document.documentElement;
    const observer = new ResizeObserver(() =>
      style.setProperty("--bar-height", `${bar.current?.offsetHeight ?? 0}px`),
    );
    if (bar.current) observer.observe(bar.current);
    return () => {
      observer.disconnect();
      style.removeProperty("--bar-height");
    };
  }, []);
  return bar;
}
