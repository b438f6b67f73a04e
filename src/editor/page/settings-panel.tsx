import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { PreviewRequest } from "../messages";
import { changesFor } from "./drafts/changes";
import { settingsDraft } from "./drafts/draft";
import { FORM_ID, SaveBar } from "./form/save-bar";
import { SchemaFields } from "./form/schema-fields";
import type { PageProps } from "./page-props";
import { usePreview } from "./preview/use-preview";

export function SettingsPanel(props: PageProps): VNode {
  const { editor, forms } = props;
  const { settings } = editor.state;
  // Until something is typed, the form follows the file.
  const typed = forms.drafts.find(({ section }) => section === "settings");
  const draft = useMemo(() => typed ?? settingsDraft(settings), [typed, settings]);
  const request = useMemo(
    (): PreviewRequest => ({ changes: changesFor(draft, editor) ?? [], edited: { section: "settings" } }),
    [draft, editor.state],
  );
  const latest = usePreview(request);
  const overruled = Object.keys(settings.above ?? {});
  return (
    <>
      <form id={FORM_ID} class="single" aria-labelledby="form-heading">
        <h2 id="form-heading">Settings</h2>
        {settings.origins.length > 0 && (
          <p class="muted field">
            Also set in: {settings.origins.join(", ")}. This file keeps only what you change.
          </p>
        )}
        {overruled.length > 0 && (
          <p class="notice warning">A later file has the last word on: {overruled.join(", ")}.</p>
        )}
        <SchemaFields
          schema={editor.schemas.settings}
          value={draft.value}
          onInput={(value) => forms.update({ ...draft, value, isTouched: true })}
        />
      </form>
      <SaveBar {...props} {...{ draft, latest }} problems={{ missing: [], rows: [] }} />
    </>
  );
}
