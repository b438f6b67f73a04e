import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { kindsFor, sampleFor } from "./drafts/samples";
import { EntryForm } from "./form/entry-form";
import { EntryList } from "./list/entry-list";
import { TaskChooser } from "./list/task-chooser";
import { UnfinishedForms } from "./list/unfinished-forms";
import type { PageProps } from "./page-props";
import { PreviewPane } from "./preview/preview-pane";
import { usePreview } from "./preview/use-preview";

const ALL_KINDS = kindsFor();

/** The list, the question of what to add, or one entry's form. */
export function RulesPanel(props: PageProps): VNode {
  const { forms, saver } = props;
  const { shown } = forms;
  const [isChoosing, setChoosing] = useState(false);
  const isListed = !shown && !isChoosing;
  useReturningFocus(isListed, shown?.original?.id);
  useEffect(() => {
    if (!shown) return;
    setChoosing(false);
    saver.dismiss();
  }, [shown?.key]);

  return (
    <>
      <UnfinishedForms {...props} />
      {shown && <EntryForm key={shown.key} {...props} draft={shown} />}
      {!shown && isChoosing && <TaskChooser onChoose={forms.show} onCancel={() => setChoosing(false)} />}
      {/* Hidden, and not removed, so that its filter and its pages are still there after a form. */}
      <div class="columns" hidden={!isListed}>
        <EntryList {...props} onAdd={() => setChoosing(true)} />
        {isListed && <ListPreview {...props} />}
      </div>
    </>
  );
}

function ListPreview({ editor, forms }: PageProps): VNode {
  const request = useMemo(
    () => ({ sample: sampleFor(ALL_KINDS, {}, forms.sample), changes: [] }),
    [editor.state, forms.sample],
  );
  const latest = usePreview(request);
  return (
    <PreviewPane
      kinds={ALL_KINDS}
      sample={request.sample}
      latest={latest}
      onSample={(typed) => forms.setSample({ ...forms.sample, ...typed })}
    />
  );
}

/** When a form closes, the keyboard goes on from the button that opened it. */
function useReturningFocus(isListed: boolean, editedId: string | undefined): void {
  const opener = useRef<string>(undefined);
  if (!isListed) opener.current = `Edit ${editedId ?? ""}`;
  useLayoutEffect(() => {
    if (!isListed || !opener.current) return;
    const edit = document.querySelector<HTMLElement>(`[aria-label="${CSS.escape(opener.current)}"]`);
    (edit ?? document.getElementById("add"))?.focus();
  }, [isListed]);
}
