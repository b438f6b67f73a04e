import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { JsonObject, Section } from "../../messages";
import type { Editor } from "../editor";
import { Field } from "../fields/field";
import type { LatestPreview } from "../preview/use-preview";
import { Examples } from "./examples";
import { SchemaForm } from "./schema-form";
import { carriedOver, schemaOf, SECTIONS, type UnsavedEntry } from "./unsaved-entry";

interface Props {
  readonly editor: Editor;
  readonly section: Section;
  readonly unsaved: UnsavedEntry;
  readonly latest: LatestPreview;
  readonly onInput: (value: JsonObject) => void;
  readonly onCancel: () => void;
}

export function EntryForm({ section, ...props }: Props): VNode {
  const { editor, unsaved, latest, onInput } = props;
  const { original, value } = unsaved;
  const { noun, kindKey, kindTitle } = SECTIONS[section];
  const [schemas, schema] = [editor.schemas[section], schemaOf(unsaved, editor)];
  const isInherited = original !== undefined && (original.beneath !== undefined || !original.own);
  const namesake = !isInherited && editor.state.lists[section].find(({ id, own }) => id === value.id && !own);

  useLayoutEffect(() => {
    const first = document.querySelector<HTMLElement>("form input, form select");
    first?.focus();
    if (first instanceof HTMLInputElement) first.select();
  }, []);

  const lead = (
    <>
      {isInherited && (
        <p class="muted">From: {original.origins.join(", ")}. This file keeps only what you change.</p>
      )}
      {namesake && (
        <p class="notice warning">
          This name is in use ({namesake.origins.join(", ")}), so the two would merge.
        </p>
      )}
      <div class="pair">
        {section !== "hooks" && !isInherited && (
          <Field
            schema={{ type: "string", title: "Name" }}
            value={value.id}
            onInput={(id) => onInput({ ...value, id })}
          />
        )}
        <Field
          schema={{ enum: Object.keys(schemas), title: kindTitle, description: schema?.description }}
          isRequired
          value={value[kindKey]}
          onInput={(kind) =>
            onInput({ ...carriedOver(value, schema, schemas[String(kind)]), [kindKey]: kind })
          }
        />
      </div>
    </>
  );
  return (
    <SchemaForm
      {...props}
      heading={isInherited ? `Change ${String(value.id)}` : `${original ? "Edit" : "New"} ${noun}`}
      saveLabel={`Save ${noun}`}
      isBlank={!original && Object.keys(value).every((key) => key === "id" || key === kindKey)}
      lead={lead}
    >
      {section === "rules" && (
        <Examples
          examples={value.examples}
          grades={latest.isCurrent ? latest.preview?.rule?.grades : undefined}
          onInput={(examples) => onInput({ ...value, examples })}
        />
      )}
    </SchemaForm>
  );
}
