import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { JsonObject, JsonSchema } from "../protocol/rule-editor";
import { carriedOver, type Draft, LISTS, propertiesOf } from "./draft";
import { Field } from "./fields/field";
import { Problems } from "./problems";
import type { LatestPreview } from "./use-preview";

interface Props {
  readonly draft: Draft;
  readonly schemas: Readonly<Record<string, JsonSchema>>;
  readonly latest: LatestPreview;
  readonly onInput: (value: JsonObject) => void;
  /** Absent when the file has changed under the form. */
  readonly onSave?: () => void;
  readonly onCancel: () => void;
}

/** Built from a JSON Schema, so a new check or pattern needs no code here. */
export function RuleForm({
  draft: { list, original, value },
  schemas,
  latest,
  onInput,
  onSave,
  onCancel,
}: Props): VNode {
  const { noun, kindKey, kindTitle } = LISTS[list];
  const form = useRef<HTMLFormElement>(null);
  const [submits, setSubmits] = useState({ count: 0, isPending: false });
  const problems = latest.preview?.problems ?? [];
  const schema = schemas[String(value[kindKey])];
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
      key={`${String(value[kindKey])}.${key}`}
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
      <h2 id="form-heading">
        {original ? "Edit" : "New"} {noun}
      </h2>
      <div class="pair">
        <Field
          schema={{ type: "string", title: "Name" }}
          value={value.id}
          onInput={(id) => onInput({ ...value, id })}
        />
        <Field
          schema={{ enum: Object.keys(schemas), title: kindTitle, description: schema?.description }}
          isRequired
          value={value[kindKey]}
          onInput={(kind) =>
            onInput({ ...carriedOver(value, schema, schemas[String(kind)]), [kindKey]: kind })
          }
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
          <p class="notice warning">
            The file has changed under this form. Cancel, and open the {noun} again.
          </p>
        )}
        <button type="submit" disabled={!onSave}>
          Save {noun}
        </button>
        <button type="button" class="secondary" onClick={onCancel}>
          Cancel
        </button>
      </div>
    </form>
  );
}
