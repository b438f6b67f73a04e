import type { VNode } from "preact";
import type { JsonSchema } from "../../messages";
import { typed, typedIn } from "../drafts/typed";
import { asText, isSame, itemsOf } from "../drafts/values";
import { type FieldProps, labelOf } from "./props";

const MOST_ROWS = 8;

export function LineList({ id, schema, value, onInput }: FieldProps & { id: string }): VNode {
  const input = typedIn(value);
  const lines = input?.lines ?? itemsOf(value);
  const placeholder = asText(schema.placeholder ?? "One on each line");
  const takesLoneItem = schema.takesLoneItem === true;
  return (
    <textarea
      id={id}
      rows={Math.min(MOST_ROWS, Math.max(2, lines.length, placeholder.split("\n").length))}
      spellcheck={false}
      placeholder={placeholder}
      aria-describedby={`${id}-help`}
      value={lines.join("\n")}
      onInput={(event) =>
        onInput(typed({ ...input, takesLoneItem, lines: event.currentTarget.value.split("\n") }))
      }
    />
  );
}

export function ChoiceList({ schema, value, onInput }: FieldProps): VNode {
  const chosen = itemsOf(value ?? schema.default);
  // The file may have a value that the form does not offer.
  const choices = new Set([...itemsOf((schema.items as JsonSchema).enum), ...chosen]);
  function toggle(choice: string): void {
    const next = chosen.includes(choice) ? chosen.filter((each) => each !== choice) : [...chosen, choice];
    onInput(isSame(next.toSorted(), itemsOf(schema.default).sort()) ? undefined : next);
  }
  return (
    <div class="shapes">
      {[...choices].map((choice) => (
        <label key={choice} class="choice">
          <input type="checkbox" checked={chosen.includes(choice)} onChange={() => toggle(choice)} />
          {labelOf(schema, choice) ?? choice}
        </label>
      ))}
    </div>
  );
}
