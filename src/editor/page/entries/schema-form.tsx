import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { JsonObject, JsonSchema } from "../../messages";
import { change, type Editor } from "../editor";
import { Field } from "../fields/field";
import type { LatestPreview } from "../preview/use-preview";
import { Problems } from "../shared/problems";
import { changesFor, propertiesOf, schemaOf, stuckKeys, type UnsavedEntry } from "./unsaved-entry";

interface Props {
  readonly editor: Editor;
  readonly unsaved: UnsavedEntry;
  readonly latest: LatestPreview;
  readonly heading: string;
  readonly saveLabel: string;
  /** Nothing has been typed yet, so it is too early to complain. */
  readonly isBlank?: boolean;
  readonly lead?: ComponentChildren;
  readonly children?: ComponentChildren;
  readonly onInput: (value: JsonObject) => void;
  readonly onCancel: () => void;
}

/** Built from a JSON Schema, so a new check, pattern or setting needs no code here. */
export function SchemaForm({
  editor,
  unsaved,
  latest,
  heading,
  saveLabel,
  isBlank,
  lead,
  children,
  onInput,
  onCancel,
}: Props): VNode {
  const { value, original, section } = unsaved;
  const [submits, setSubmits] = useState({ count: 0, isPending: false });
  const problems = latest.preview?.problems ?? [];
  const changes = changesFor(unsaved, editor);
  const schema = schemaOf(unsaved, editor);
  const properties = propertiesOf(schema).filter(([key, { title }]) => title && key !== "id");
  const [stuck, overruled] = [
    stuckKeys(unsaved, editor),
    Object.keys(original?.above ?? {}).filter((key) => key !== "id"),
  ];

  // Saving waits for the verdict on what was typed last, so that a broken rule never reaches the file.
  useEffect(() => {
    if (!submits.isPending || !latest.isCurrent) return;
    setSubmits({ ...submits, isPending: false });
    if (changes && problems.every(({ severity }) => severity !== "error"))
      change(editor.state, changes, section, true);
  }, [submits, latest.isCurrent]);

  function submit(event: Event): void {
    event.preventDefault();
    event.stopPropagation();
    setSubmits({ count: submits.count + 1, isPending: true });
  }
  const field = ([key, property]: [string, JsonSchema]): VNode => (
    <Field
      key={`${schema?.description ?? ""}.${key}`}
      schema={property}
      value={value[key]}
      onInput={(next) => onInput({ ...value, [key]: next })}
    />
  );
  const advanced = properties.filter(([, property]) => property.advanced);

  return (
    <form
      aria-labelledby="form-heading"
      onSubmit={submit}
      onKeyDown={(event) => (event.ctrlKey || event.metaKey) && event.key === "s" && submit(event)}
    >
      <h2 id="form-heading">{heading}</h2>
      {overruled.length > 0 && (
        <p class="notice warning">A later file has the last word on: {overruled.join(", ")}.</p>
      )}
      {lead}
      {properties.filter(([, property]) => !property.advanced).map(field)}
      {advanced.length > 0 && (
        <details>
          <summary>More options</summary>
          {advanced.map(field)}
        </details>
      )}
      {children}
      <div class="actions">
        <Problems problems={isBlank && submits.count === 0 ? [] : problems} />
        {stuck.length > 0 && (
          <p class="notice warning">
            {stuck.join(", ")}: what comes from an earlier layer can be changed here, but not removed.
          </p>
        )}
        {!changes && editor.state.parses && (
          <p class="notice warning">The file has changed under this form. Cancel, and start again.</p>
        )}
        <button type="submit" disabled={!changes}>
          {saveLabel}
        </button>
        <button type="button" class="secondary" onClick={onCancel}>
          Cancel
        </button>
      </div>
    </form>
  );
}
