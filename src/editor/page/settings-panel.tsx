import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Editor } from "./editor";
import { DraftForm } from "./entries/schema-form";
import { type Draft, draftOf } from "./entries/unsaved-entry";
import { usePreview } from "./preview/use-preview";

interface Props {
  readonly editor: Editor;
  /** Absent until something is typed. Until then the form follows the file. */
  readonly draft?: Draft;
  readonly onDraft: (draft?: Draft) => void;
}

export function SettingsPanel({ editor, draft: typed, onDraft }: Props): VNode {
  const { settings } = editor.state;
  const draft = useMemo(() => typed ?? draftOf("settings", settings), [typed, settings]);
  const [cancels, setCancels] = useState(0);
  const latest = usePreview(editor, draft, "", "response");
  const others = settings.origins.filter((origin) => origin !== editor.state.layer);
  return (
    <div class="single">
      <DraftForm
        // Fields keep what was typed, so they start afresh with each new original.
        key={JSON.stringify([draft.original, cancels])}
        {...{ editor, draft, latest }}
        heading="Settings"
        saveLabel="Save settings"
        lead={
          editor.state.layer &&
          others.length > 0 && (
            <p class="muted">Also set in: {others.join(", ")}. This file keeps only what you change.</p>
          )
        }
        onInput={(value) => onDraft({ ...draft, value })}
        onCancel={() => {
          setCancels(cancels + 1);
          onDraft();
        }}
      />
    </div>
  );
}
