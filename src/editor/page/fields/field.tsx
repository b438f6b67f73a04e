import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import type { JsonSchema } from "../../messages";
import { propertiesOf } from "../entries/unsaved-entry";
import { ChoiceList, LineList } from "./lists";
import { MapRows } from "./map-rows";
import { asText, type FieldProps } from "./props";

/** The control that suits a schema, with its title and its help text. */
export function Field(props: FieldProps): VNode {
  const { schema, value, onInput } = props;
  const id = useId();
  // One text or a list of them is edited as a list.
  if (schema.anyOf?.some(({ type }) => type === "string"))
    return <Field {...props} schema={{ ...schema, anyOf: undefined, type: "array" }} />;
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
  const current = (value ?? {}) as Record<string, unknown>;
  const update = (key: string, next: unknown): void => {
    const entries = Object.entries({ ...current, [key]: next }).filter(([, each]) => each !== undefined);
    onInput(entries.length > 0 ? Object.fromEntries(entries) : undefined);
  };
  const [isOpen, setOpen] = useState(value !== undefined || schema.default !== undefined);
  return (
    <details class="group" open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{schema.title}</summary>
      {(isOpen ? propertiesOf(schema) : []).map(([key, property]) => (
        <Field key={key} schema={property} value={current[key]} onInput={(next) => update(key, next)} />
      ))}
    </details>
  );
}

function Scalar({ id, schema, value, isRequired, onInput }: FieldProps & { id: string }): VNode {
  const shared = { id, value: asText(value), "aria-describedby": `${id}-help` };
  if (typeof schema.whenUnset === "string") {
    return (
      <select
        {...shared}
        onChange={({ currentTarget }) =>
          onInput(currentTarget.value ? currentTarget.value === "true" : undefined)
        }
      >
        <option value="">default ({schema.whenUnset})</option>
        <option value="true">on</option>
        <option value="false">off</option>
      </select>
    );
  }
  if (schema.enum) {
    return (
      <select {...shared} onChange={(event) => onInput(event.currentTarget.value || undefined)}>
        {!isRequired && (
          <option value="">
            {schema.default === undefined ? "default" : `default (${asText(schema.default)})`}
          </option>
        )}
        {schema.enum.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    );
  }
  const isNumber = schema.type === "integer" || schema.type === "number";
  const parse = (text: string): unknown =>
    text === "" ? undefined : isNumber && /^\d+(?:\.\d*[1-9])?$/.test(text) ? Number(text) : text;
  return (
    <>
      <input
        {...shared}
        type="text"
        spellcheck={false}
        placeholder={asText(schema.default)}
        onInput={(event) => onInput(parse(event.currentTarget.value))}
      />
      {typeof schema.whenEmpty === "string" && !value && (
        <label class="choice">
          <input
            type="checkbox"
            checked={value === ""}
            onChange={(event) => onInput(event.currentTarget.checked ? "" : undefined)}
          />
          {schema.whenEmpty}
        </label>
      )}
    </>
  );
}

/** For an option that is a list or a map. Switching carries the terms over, and switching back loses nothing. */
function ShapeChooser({ schema, shapes, value, onInput }: FieldProps & { shapes: JsonSchema[] }): VNode {
  const name = useId();
  const [type, setType] = useState(
    value === undefined ? shapes[0]?.type : Array.isArray(value) ? "array" : "object",
  );
  const [lastMap, setLastMap] = useState<Record<string, unknown>>({});
  const shape = shapes.find((each) => each.type === type) ?? {};

  function choose(next: JsonSchema["type"]): void {
    setType(next);
    if (Array.isArray(value)) {
      onInput(Object.fromEntries(value.map(asText).map((term) => [term, lastMap[term] ?? ""])));
    } else if (value) {
      setLastMap({ ...value });
      onInput(Object.keys(value));
    }
  }

  return (
    <>
      <div class="shapes" role="radiogroup" aria-label={schema.title}>
        {shapes.map((each) => (
          <label key={each.title} class="choice">
            <input type="radio" name={name} checked={each === shape} onChange={() => choose(each.type)} />
            {each.title}
          </label>
        ))}
      </div>
      <Field key={type} schema={{ ...shape, title: schema.title }} value={value} onInput={onInput} />
    </>
  );
}
