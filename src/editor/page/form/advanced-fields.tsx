import type { VNode } from "preact";
import { KINDS, schemaOf, taskOf, unusedKeys } from "../drafts/draft";
import { asText } from "../drafts/values";
import { Field } from "../fields/field";
import type { FormPartProps } from "./props";
import { SchemaFields } from "./schema-fields";

/** The schema's full form, without the keys that the short form above it has whole. */
export function AdvancedFields({ editor, draft, entry, onInput }: FormPartProps): VNode | null {
  const { section, original, value } = draft;
  if (section === "settings") return null;
  const schema = schemaOf(draft, editor);
  const kind = KINDS[section];
  const above = (taskOf(draft)?.fields ?? []).flatMap(({ path, schema: { type } }) =>
    path.length === 1 && type !== "array" ? path : [],
  );
  const unused = unusedKeys(draft, editor).map(({ title }) => title);
  return (
    <>
      {section !== "hooks" && !original?.beneath && (
        <div class="pair">
          <Field
            schema={{ type: "string", title: "Name", placeholder: asText(entry.id) }}
            value={value.id}
            onInput={(id) => onInput({ ...value, id })}
          />
          <Field
            schema={{
              enum: Object.keys(editor.schemas[section]),
              title: kind.title,
              description: schema?.description,
              isRequired: true,
            }}
            value={value[kind.key]}
            onInput={(next) => onInput({ ...value, [kind.key]: next })}
          />
        </div>
      )}
      {unused.length > 0 && (
        <p class="notice warning">
          This {kind.title.toLowerCase()} does not use: {unused.join(", ")}. What you wrote there is back if
          you choose the earlier {kind.title.toLowerCase()} again, but is not saved with this one.
        </p>
      )}
      <SchemaFields
        {...{ schema, value, onInput }}
        except={["id", ...above, ...(original?.beneath ? ["wordChanges"] : [])]}
      />
    </>
  );
}
