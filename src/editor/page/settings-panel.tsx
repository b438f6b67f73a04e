import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Editor } from "./editor";
import { SchemaForm } from "./entries/schema-form";
import { type UnsavedEntry, unsavedEntryOf } from "./entries/unsaved-entry";
import { usePreview } from "./preview/use-preview";

interface Props {
  readonly editor: Editor;
  /** Absent until something is typed. Until then the form follows the file. */
  readonly unsaved?: UnsavedEntry;
  readonly onEdit: (unsaved?: UnsavedEntry) => void;
}

export function SettingsPanel({ editor, unsaved: typed, onEdit }: Props): VNode {
  const { settings } = editor.state;
  const unsaved = useMemo(() => typed ?? unsavedEntryOf("settings", settings), [typed, settings]);
  const [cancels, setCancels] = useState(0);
  const latest = usePreview(editor, unsaved, "", "response");
  const others = settings.origins.filter((origin) => origin !== editor.state.layer);
  return (
    <div class="single">
      <SchemaForm
        // Fields keep what was typed, so they start afresh with each new original.
        key={JSON.stringify([unsaved.original, cancels])}
        {...{ editor, unsaved, latest }}
        heading="Settings"
        saveLabel="Save settings"
        lead={
          editor.state.layer &&
          others.length > 0 && (
            <p class="muted">Also set in: {others.join(", ")}. This file keeps only what you change.</p>
          )
        }
        onInput={(value) => onEdit({ ...unsaved, value })}
        onCancel={() => {
          setCancels(cancels + 1);
          onEdit();
        }}
      />
    </div>
  );
}
