import type { VNode } from "preact";
import { typed, typedIn } from "../drafts/typed";
import { asText, itemsOf } from "../drafts/values";
import { type FieldProps, labelOf } from "./props";

type Props = FieldProps & { readonly id: string };

/** A control for one value. */
export function Scalar(props: Props): VNode {
  if (typeof props.schema.whenUnset === "string") return <ThreeWay {...props} />;
  return props.schema.enum ? <Choice {...props} /> : <Text {...props} />;
}

/** For a boolean whose absence means neither true nor false. */
function ThreeWay({ id, schema, value, onInput }: Props): VNode {
  return (
    <select
      id={id}
      aria-describedby={`${id}-help`}
      value={asText(value)}
      onChange={({ currentTarget }) =>
        onInput(currentTarget.value ? currentTarget.value === "true" : undefined)
      }
    >
      <option value="">default ({asText(schema.whenUnset)})</option>
      <option value="true">on</option>
      <option value="false">off</option>
    </select>
  );
}

function Choice({ id, schema, value, onInput }: Props): VNode {
  const fallback = schema.default === undefined ? "default" : `default (${asText(schema.default)})`;
  const offered = itemsOf(schema.enum);
  // A short form has one label for the default, whether the file spells it out or not.
  const chosen = value === schema.default && !offered.includes(asText(value)) ? "" : asText(value);
  // The file may have a value that the form does not offer.
  const choices = new Set([...(schema.isRequired ? [] : [""]), ...offered, chosen]);
  return (
    <select
      id={id}
      aria-describedby={`${id}-help`}
      value={chosen}
      onChange={(event) => onInput(event.currentTarget.value || undefined)}
    >
      {[...choices].map((each) => (
        <option key={each} value={each}>
          {labelOf(schema, each) ?? (each || fallback)}
        </option>
      ))}
    </select>
  );
}

function Text({ id, schema, value, onInput }: Props): VNode {
  const isNumber = schema.type === "integer" || schema.type === "number";
  const text = typedIn(value)?.number ?? asText(value);
  const shared = {
    id,
    value: text,
    placeholder: asText(schema.placeholder ?? schema.default),
    "aria-describedby": `${id}-help`,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      onInput(
        currentTarget.value === ""
          ? undefined
          : isNumber
            ? typed({ number: currentTarget.value })
            : currentTarget.value,
      ),
  };
  // A one-line field would drop the line breaks.
  if (schema.isLong || text.includes("\n")) return <textarea {...shared} rows={2} />;
  return (
    <>
      <input {...shared} type="text" spellcheck={false} />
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
