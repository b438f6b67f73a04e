import type { VNode } from "preact";
import type { JsonObject, JsonSchema } from "../../messages";
import { propertiesOf } from "../drafts/draft";
import { Field } from "../fields/field";

interface Props {
  readonly schema: JsonSchema | undefined;
  readonly value: JsonObject;
  /** The keys that the form shows elsewhere. */
  readonly except?: readonly string[];
  readonly onInput: (value: JsonObject) => void;
}

/** Built from a JSON Schema, so a new check, pattern or setting needs no code here. The rarer keys come last. */
export function SchemaFields({ schema, value, except = [], onInput }: Props): VNode {
  const properties = propertiesOf(schema)
    .filter(([key, { title }]) => title && !except.includes(key))
    .toSorted(([, a], [, b]) => Number(a.advanced ?? false) - Number(b.advanced ?? false));
  return (
    <>
      {properties.map(([key, property]) => (
        <Field
          key={`${schema?.description ?? ""}.${key}`}
          schema={property}
          value={value[key]}
          onInput={(next) => onInput({ ...value, [key]: next })}
        />
      ))}
    </>
  );
}
