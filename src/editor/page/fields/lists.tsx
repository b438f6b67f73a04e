import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { JsonSchema } from "../../messages";
import { asText, type FieldProps } from "./props";

const itemsOf = (value: unknown): string[] => [value ?? []].flat().map(asText);
const orNothing = (items: string[]): string[] | undefined => (items.length > 0 ? items : undefined);

export function LineList({ id, value, onInput }: FieldProps & { id: string }): VNode {
  // The text is kept as typed, or a new empty line would vanish under the cursor.
  const [text, setText] = useState(() => itemsOf(value).join("\n"));
  const update = (typed: string): void => {
    setText(typed);
    onInput(orNothing(typed.split("\n").flatMap((line) => line.trim() || [])));
  };
  return (
    <textarea
      id={id}
      rows={4}
      placeholder="One on each line"
      aria-describedby={`${id}-help`}
      value={text}
      onInput={(event) => update(event.currentTarget.value)}
    />
  );
}

export function ChoiceList({ schema, value, onInput }: FieldProps): VNode {
  const chosen = itemsOf(value);
  const toggle = (choice: string): void =>
    onInput(
      orNothing(chosen.includes(choice) ? chosen.filter((each) => each !== choice) : [...chosen, choice]),
    );
  return (
    <div class="shapes">
      {itemsOf((schema.items as JsonSchema).enum).map((choice) => (
        <label key={choice} class="choice">
          <input type="checkbox" checked={chosen.includes(choice)} onChange={() => toggle(choice)} />
          {choice}
        </label>
      ))}
    </div>
  );
}
