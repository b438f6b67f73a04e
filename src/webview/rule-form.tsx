import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { EditorState, JsonObject, JsonSchema } from "../protocol/rule-editor";
import { type Draft, propertiesOf, withCheck } from "./draft";
import { Field } from "./fields/field";
import { Problems } from "./problems";
import type { LatestPreview } from "./use-preview";

interface Props {
  readonly draft: Draft;
  readonly schemas: EditorState["schemas"];
  readonly latest: LatestPreview;
  readonly onInput: (value: JsonObject) => void;
  /** Absent when the file has changed under the form. */
  readonly onSave?: () => void;
  readonly onCancel: () => void;
}

/** Built from the check's JSON Schema, so a new check needs no code here. */
export function RuleForm({
  draft: { original, value },
  schemas,
  latest,
  onInput,
  onSave,
  onCancel,
}: Props): VNode {
  const form = useRef<HTMLFormElement>(null);
  const [submits, setSubmits] = useState({ count: 0, isPending: false });
  const problems = latest.preview?.problems ?? [];
  const schema = schemas[String(value.check)];
  const properties = propertiesOf(schema).filter(([key, { title }]) => title && key !== "id");
  const isBlank = !original && Object.keys(value).length <= 2 && submits.count === 0;

  useLayoutEffect(() => form.current?.querySelector("input")?.select(), []);
  // Saving waits for the verdict on what was typed last, so that a broken rule never reaches the file.
  useEffect(() => {
    if (!submits.isPending || !latest.isCurrent) return;
    setSubmits({ ...submits, isPending: false });
    if (problems.every(({ severity }) => severity !== "error")) onSave?.();
  }, [submits, latest.isCurrent]);

  const field = ([key, property]: [string, JsonSchema]): VNode => (
    <Field
      key={`${String(value.check)}.${key}`}
      schema={property}
      value={value[key]}
      onInput={(next) => onInput({ ...value, [key]: next })}
    />
  );
  const submit = (event: Event): void => {
    event.preventDefault();
    setSubmits({ count: submits.count + 1, isPending: true });
  };

  return (
    <form ref={form} aria-labelledby="form-heading" onSubmit={submit}>
      <h2 id="form-heading">{original ? "Edit rule" : "New rule"}</h2>
      <div class="pair">
        <Field
          schema={{ type: "string", title: "Name" }}
          value={value.id}
          onInput={(id) => onInput({ ...value, id })}
        />
        <Field
          schema={{ enum: Object.keys(schemas), title: "Check", description: schema?.description }}
          isRequired
          value={value.check}
          onInput={(check) => onInput(withCheck(value, String(check), schemas))}
        />
      </div>
      {properties.filter(([, { advanced }]) => !advanced).map(field)}
      {schema && (
        <details>
          <summary>More options</summary>
          {properties.filter(([, { advanced }]) => advanced).map(field)}
        </details>
      )}
      <div class="actions">
        {!isBlank && <Problems problems={problems} />}
        {!onSave && (
          <p class="notice warning">The file has changed under this form. Cancel, and open the rule again.</p>
        )}
        <button type="submit" disabled={!onSave}>
          Save rule
        </button>
        <button type="button" class="secondary" onClick={onCancel}>
          Cancel
        </button>
      </div>
    </form>
  );
}
