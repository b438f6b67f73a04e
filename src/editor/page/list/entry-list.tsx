import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { ListedEntry } from "../../messages";
import type { PageProps } from "../page-props";
import { Filter, usePaging } from "../shared/paging";
import { EntryRow } from "./entry-row";

const PAGE = 50;
const FILTERED_FROM = 8;

export function EntryList({ onAdd, ...props }: PageProps & { onAdd: () => void }): VNode {
  const { entries, parses } = props.editor.state;
  const [filter, setFilter] = useState("");
  const texts = useMemo(() => entries.map(searchText), [entries]);
  const matches = entries.flatMap((entry, at) =>
    texts[at]?.includes(filter.toLowerCase()) ? [{ entry, at }] : [],
  );
  const [shown, more] = usePaging(matches, PAGE);
  const add = useRef<HTMLButtonElement>(null);

  // A row that moves is taken out of the page and put back, which drops the focus.
  const focused = document.activeElement;
  useLayoutEffect(() => {
    if (focused instanceof HTMLElement && focused.isConnected && document.activeElement === document.body)
      focused.focus();
  }, [entries]);

  const seen = new Map<string, number>();
  const keyOf = ({ id }: ListedEntry): string =>
    `${seen.set(id, (seen.get(id) ?? 0) + 1).get(id) ?? 0} ${id}`;
  return (
    <section aria-labelledby="list-heading">
      <div class="heading">
        <h2 id="list-heading">Rules</h2>
        {(entries.length >= FILTERED_FROM || filter) && (
          <Filter label={`Filter ${entries.length} rules`} value={filter} onInput={setFilter} />
        )}
        <button ref={add} id="add" disabled={!parses} onClick={onAdd}>
          Add
        </button>
      </div>
      {parses && matches.length === 0 && (
        <p class="empty">{filter ? "Nothing matches." : "No rules yet. Add one, or switch on a pack."}</p>
      )}
      <ul class="rows">
        {shown.map(({ entry, at }) => (
          <EntryRow
            key={keyOf(entry)}
            {...props}
            entry={entry}
            neighbours={[ifSwappable(entry, entries[at - 1]), ifSwappable(entry, entries[at + 1])]}
            onRemove={() => add.current?.focus({ preventScroll: true })}
          />
        ))}
      </ul>
      {more}
    </section>
  );
}

/** Two entries can change places if they are in one list of the open file. */
function ifSwappable({ section, own }: ListedEntry, other?: ListedEntry): ListedEntry | undefined {
  const isInSameList = other?.section === section && (section !== "hooks" || other.own?.event === own?.event);
  return isInSameList && other.path ? other : undefined;
}

function searchText({ id, sentence, origins, beneath, own, above }: ListedEntry): string {
  return `${sentence} ${JSON.stringify([id, origins, Object.values({ ...beneath, ...own, ...above })])}`.toLowerCase();
}
