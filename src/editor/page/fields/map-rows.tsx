import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { rowsOf } from "../drafts/shapes";
import { type Row, typed } from "../drafts/typed";
import { Filter, usePaging } from "../shared/paging";
import type { FieldProps } from "./props";

const PAGE = 40;

const isBlank = ([key, value]: Row): boolean => key === "" && value === "";

/** A map as rows of two inputs. There is always one empty row to type in. */
export function MapRows({ schema, value, onInput }: FieldProps): VNode {
  const given = useMemo(() => rowsOf(value), [value]);
  // The rows that the form opened with are paged, and those that are added stay in sight below them.
  const [first] = useState(given);
  const [filter, setFilter] = useState("");
  const [keyTitle, valueTitle] = (schema.columns ?? ["Find", "Replacement"]) as [string, string];
  const last = given.at(-1);
  const rows: readonly Row[] =
    last && isBlank(last) && given.length > first.length ? given : [...given, ["", ""]];
  // Matched when the filter changes, and not as rows do, or a row would vanish under the cursor.
  const matches = useMemo(
    () =>
      first.flatMap((_, i) => (rows[i]?.join("\n").toLowerCase().includes(filter.toLowerCase()) ? i : [])),
    [filter],
  );
  const [shown, more] = usePaging(matches, PAGE);

  const update = (index: number, row: Row): void => onInput(typed({ rows: rows.with(index, row) }));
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
