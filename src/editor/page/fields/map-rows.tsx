import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Filter, usePaging } from "../shared/paging";
import { asText, type FieldProps } from "./props";

type Row = readonly [key: string, value: string];

const PAGE = 40;

const isBlank = ([key, value]: Row): boolean => key === "" && value === "";

/** A map as rows of two inputs. There is always one empty row to type in, and an emptied row is dropped. */
export function MapRows({ schema, value, onInput }: FieldProps): VNode {
  const [first] = useState(() => Object.entries(value ?? {}).map(([key, each]): Row => [key, asText(each)]));
  const [typed, setTyped] = useState(first);
  const [filter, setFilter] = useState("");
  const [keyTitle, valueTitle] = (schema.columns ?? ["Find", "Replacement"]) as [string, string];
  const last = typed.at(-1);
  const rows: Row[] = last && isBlank(last) && typed.length > first.length ? typed : [...typed, ["", ""]];
  // Matched when the filter changes, and not as rows do, or a row would vanish under the cursor.
  const matches = useMemo(
    () =>
      first.flatMap((_, i) => (rows[i]?.join("\n").toLowerCase().includes(filter.toLowerCase()) ? i : [])),
    [filter],
  );
  const [shown, more] = usePaging(matches, PAGE);

  function update(index: number, row: Row): void {
    const next = rows.with(index, row);
    setTyped(next);
    const filled = next.filter(([key]) => key.trim() !== "");
    onInput(filled.length > 0 ? Object.fromEntries(filled) : undefined);
  }
  function rowAt(i: number): VNode {
    const [key, each] = rows[i] ?? ["", ""];
    return (
      <div key={i} class="map-row">
        <input
          type="text"
          aria-label={`${keyTitle} ${i + 1}`}
          placeholder={keyTitle}
          value={key}
          onInput={(event) => update(i, [event.currentTarget.value, each])}
        />
        <span aria-hidden="true">→</span>
        <input
          type="text"
          aria-label={`${valueTitle} ${i + 1}`}
          placeholder={key && !schema.columns ? "(deleted)" : valueTitle}
          value={each}
          onInput={(event) => update(i, [key, event.currentTarget.value])}
        />
      </div>
    );
  }

  return (
    <>
      {first.length > PAGE && (
        <Filter label={`Filter ${first.length.toLocaleString()} rows`} value={filter} onInput={setFilter} />
      )}
      <div class="map">
        {shown.map(rowAt)}
        {more}
      </div>
      {rows.slice(first.length).map((_, i) => rowAt(first.length + i))}
    </>
  );
}
