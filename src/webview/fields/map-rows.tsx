import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { asText, type FieldProps } from "./props";

type Row = readonly [key: string, value: string];

const isBlank = ([key, value]: Row): boolean => key === "" && value === "";

/** A map as rows of two inputs. There is always one empty row to type in, and an emptied row is dropped. */
export function MapRows({ value, onInput }: FieldProps): VNode {
  const [typed, setTyped] = useState(() =>
    Object.entries(value ?? {}).map(([key, each]): Row => [key, asText(each)]),
  );
  const last = typed.at(-1);
  const rows: Row[] = last && isBlank(last) ? typed : [...typed, ["", ""]];

  function update(index: number, row: Row): void {
    const next = rows.with(index, row);
    setTyped(next);
    const filled = next.filter(([key]) => key.trim() !== "");
    onInput(filled.length > 0 ? Object.fromEntries(filled) : undefined);
  }

  return (
    <div class="map">
      {rows.map(([key, each], i) => (
        <div key={i}>
          <input
            type="text"
            aria-label={`Find ${i + 1}`}
            placeholder="Find"
            value={key}
            onInput={(event) => update(i, [event.currentTarget.value, each])}
          />
          <span aria-hidden="true">→</span>
          <input
            type="text"
            aria-label={`Replacement ${i + 1}`}
            placeholder={key ? "(deleted)" : "Replacement"}
            value={each}
            onInput={(event) => update(i, [key, event.currentTarget.value])}
          />
        </div>
      ))}
    </div>
  );
}
