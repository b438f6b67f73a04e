import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import type { JsonSchema } from "../../messages";
import { propertiesOf } from "../drafts/draft";
import { asList, asMap, isList } from "../drafts/shapes";
import { valueAt, withValueAt } from "../drafts/values";
import { ChoiceList, LineList } from "./lists";
import { MapRows } from "./map-rows";
import type { FieldProps } from "./props";
import { Scalar } from "./scalar";

/** The control that suits a schema, with its title and its help text. */
export function Field(props: FieldProps): VNode {
  const { schema, value, onInput } = props;
  const id = useId();
  // One text or a list of them is edited as a list.
  if (schema.anyOf?.some(({ type }) => type === "string")) {
    const { items } = schema.anyOf.find(({ type }) => type === "array") ?? {};
    return (
      <Field {...props} schema={{ ...schema, anyOf: undefined, type: "array", items, takesLoneItem: true }} />
    );
  }
  if (schema.properties) return <Group {...props} />;
  if (schema.anyOf) return <ShapeChooser {...props} shapes={schema.anyOf} />;
  const help = (
    <p id={`${id}-help`} class="help">
      {schema.description}
    </p>
  );
  if (schema.type === "boolean" && !schema.whenUnset) {
    const fallback = schema.default === true;
    const toggle = (checked: boolean): void => onInput(checked === fallback ? undefined : checked);
    return (
      <div class="field">
        <label class="choice">
          <input
            type="checkbox"
            checked={Boolean(value ?? fallback)}
            onChange={(event) => toggle(event.currentTarget.checked)}
          />
          {schema.title}
        </label>
        {help}
      </div>
    );
  }
  if (schema.type === "object" || (schema.items as JsonSchema | undefined)?.enum) {
    return (
      <fieldset class="field">
        <legend>{schema.title}</legend>
        {schema.type === "object" ? <MapRows {...props} /> : <ChoiceList {...props} />}
        {help}
      </fieldset>
    );
  }
  return (
    <div class="field">
      <label for={id}>{schema.title}</label>
      {schema.type === "array" ? <LineList {...props} id={id} /> : <Scalar {...props} id={id} />}
      {help}
    </div>
  );
}

/** An object with keys of its own. It goes from the file when its last key does. */
function Group({ schema, value, onInput }: FieldProps): VNode {
  const [isOpen, setOpen] = useState(value !== undefined || schema.default !== undefined);
  return (
    <details class="group" open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{schema.title}</summary>
      {(isOpen ? propertiesOf(schema) : []).map(([key, property]) => (
        <Field
          key={key}
          schema={property}
          value={valueAt(value, key)}
          onInput={(next) => onInput(withValueAt(value, [key], next))}
        />
      ))}
    </details>
  );
}

/** For an option that is a list or a map. */
function ShapeChooser({ schema, shapes, value, onInput }: FieldProps & { shapes: JsonSchema[] }): VNode {
  const name = useId();
  const shape = shapes.find(({ type }) => (type === "array") === isList(value)) ?? {};
  // A map with keys of its own has no terms to carry over.
  const isGroup = shapes.some(({ properties }) => properties);
  const [other, setOther] = useState<unknown>();

  function choose({ type }: JsonSchema): void {
    if (!isGroup) return onInput(type === "array" ? asList(value) : asMap(value));
    onInput(other ?? (type === "array" ? asList({}) : undefined));
    setOther(value);
  }

  return (
    <>
      <div class="shapes" role="radiogroup" aria-label={`Kind of ${schema.title?.toLowerCase() ?? "value"}`}>
        {shapes.map((each) => (
          <label key={each.title} class="choice">
            <input type="radio" name={name} checked={each === shape} onChange={() => choose(each)} />
            {each.title}
          </label>
        ))}
      </div>
      <Field key={shape.type} schema={{ ...shape, title: schema.title }} value={value} onInput={onInput} />
    </>
  );
}
