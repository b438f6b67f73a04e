import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { ListedEntry, Section } from "../../messages";
import type { Editor } from "../editor";
import { Filter, usePaging } from "../shared/paging";
import { EntryRow } from "./entry-row";
import { SECTIONS, type UnsavedEntry } from "./unsaved-entry";

const PAGE = 50;
const FILTERED_FROM = 8;

const EMPTY: Readonly<Record<Section, string>> = {
  rules: "No rules yet. Add one and try it on the sample, or pick a pack.",
  nudges: "A nudge stops a command, or tells you or Claude something at the right moment.",
  hooks:
    "A handler is your own script or module. It gets each event after the rules, and can change or deny the text.",
};

interface Props {
  readonly editor: Editor;
  readonly section: Section;
  readonly onAdd: () => void;
  readonly onEdit: (unsaved: UnsavedEntry) => void;
}

export function EntryList({ editor, section, onAdd, onEdit }: Props): VNode {
  const { noun, heading } = SECTIONS[section];
  const entries = editor.state.lists[section];
  const [filter, setFilter] = useState("");
  const texts = useMemo(() => entries.map(searchText), [entries]);
  const matches = entries.flatMap((entry, at) =>
    texts[at]?.includes(filter.toLowerCase()) ? [{ entry, at }] : [],
  );
  const [shown, more] = usePaging(matches, PAGE);
  const add = useRef<HTMLButtonElement>(null);
  const neighbour = ({ own }: ListedEntry, other?: ListedEntry): ListedEntry | undefined =>
    other?.own?.event === own?.event ? other : undefined;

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
        <h2 id="list-heading">{heading}</h2>
        {(entries.length >= FILTERED_FROM || filter) && (
          <Filter label={`Filter ${entries.length} ${noun}s`} value={filter} onInput={setFilter} />
        )}
        <button ref={add} id="add" disabled={!editor.state.parses} onClick={onAdd}>
          Add {noun}
        </button>
      </div>
      {editor.state.parses && matches.length === 0 && (
        <p class="empty">{filter ? "Nothing matches." : EMPTY[section]}</p>
      )}
      <ul class="rows">
        {shown.map(({ entry, at }) => (
          <EntryRow
            key={keyOf(entry)}
            {...{ editor, section, entry, onEdit }}
            neighbours={[neighbour(entry, entries[at - 1]), neighbour(entry, entries[at + 1])]}
            onRemove={() => add.current?.focus({ preventScroll: true })}
          />
        ))}
      </ul>
      {more}
    </section>
  );
}

function searchText({ id, origins, beneath, own, above }: ListedEntry): string {
  return JSON.stringify([id, origins, Object.values({ ...beneath, ...own, ...above })]).toLowerCase();
}
