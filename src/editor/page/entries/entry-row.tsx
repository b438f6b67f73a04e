import type { VNode } from "preact";
import type { Layer, ListedEntry, Section } from "../../messages";
import { timeAgo } from "../../time-ago";
import { vscode } from "../channel";
import { change, type Editor } from "../editor";
import { Icon, IconButton, ReachLine } from "../shared/icons";
import { Problems } from "../shared/problems";
import { summarize } from "./summary";
import {
  changesFor,
  newEntry,
  schemaOf,
  SECTIONS,
  switched,
  type UnsavedEntry,
  unsavedEntryOf,
} from "./unsaved-entry";

interface Props {
  readonly editor: Editor;
  readonly section: Section;
  readonly entry: ListedEntry;
  /** The entries that it can change places with. */
  readonly neighbours: readonly [before?: ListedEntry, after?: ListedEntry];
  readonly onEdit: (unsaved: UnsavedEntry) => void;
  readonly onRemove: () => void;
}

export function EntryRow({ editor, section, entry, neighbours, onEdit, onRemove }: Props): VNode {
  const { state, activity, scores } = editor;
  const { id, path, beneath, own, above, origins, reach, problems } = entry;
  const name = id || "(no name)";
  const { kindKey } = SECTIONS[section];
  const value = { ...beneath, ...own, ...above };
  // A handler has no id by which another file could change it, and a later file's rule is out of this one's reach.
  const isEditable = state.parses && (own !== undefined || (section !== "hooks" && beneath !== undefined));
  const isOn = value.enabled !== false;
  const lastFired = activity?.lastFired.find((each) => each.list === section && each.id === id)?.lastFired;
  const score = section === "rules" ? scores.find((each) => each.id === id) : undefined;
  const tags = [section !== "hooks" && value[kindKey], value.action].filter((tag) => typeof tag === "string");
  const move = (neighbour?: ListedEntry): (() => void) | undefined => {
    const other = neighbour?.path;
    return path && other && isEditable ? () => change(state, [{ kind: "swap", path, other }]) : undefined;
  };

  function toggle(event: Event): void {
    event.preventDefault(); // The box follows the file.
    change(state, changesFor(switched(section, entry, !isOn), editor) ?? []);
  }
  function edit(): void {
    if (isEditable) onEdit(unsavedEntryOf(section, entry));
    else vscode.postMessage({ type: "openLayer", layer: origins.at(-1) as Layer });
  }
  function remove(): void {
    if (path) change(state, [{ kind: "set", path }]);
    onRemove();
  }

  return (
    <li class="entry">
      <div class="heading">
        <input
          type="checkbox"
          aria-label={`Enable ${name}`}
          checked={isOn}
          disabled={!isEditable || above?.enabled !== undefined}
          onClick={toggle}
        />
        <h3>{name}</h3>
        {tags.map((tag) => (
          <span key={tag} class="tag">
            {tag}
          </span>
        ))}
        <span class="origin" title="Where it comes from">
          {origins.join(" + ")}
        </span>
        <span class="tools">
          <IconButton icon="edit" label={`Edit ${name}`} onClick={state.parses && edit} />
          <IconButton
            icon="duplicate"
            label={`Duplicate ${name}`}
            onClick={state.parses && (() => onEdit(newEntry(state, section, value)))}
          />
          {path && <IconButton icon="up" label={`Move ${name} up`} onClick={move(neighbours[0])} />}
          {path && <IconButton icon="down" label={`Move ${name} down`} onClick={move(neighbours[1])} />}
          {path && (
            <IconButton
              icon={beneath ? "reset" : "delete"}
              label={`${beneath ? "Reset" : "Delete"} ${name}`}
              onClick={state.parses && remove}
            />
          )}
        </span>
      </div>
      <p class="summary">{summarize(value, kindKey, schemaOf({ section, value }, editor))}</p>
      <p class="facts">
        <ReachLine {...reach} />
        {(lastFired ?? (reach.level !== "none" && section !== "hooks")) && (
          <span class="fact">{lastFired ? `Last fired ${timeAgo(lastFired)}` : "Has not fired yet"}</span>
        )}
        {score && (
          <span class="fact">
            {score.passed < score.total && <Icon name="failed" />}
            Examples: {score.passed} of {score.total} pass
          </span>
        )}
      </p>
      {problems.length > 0 && <Problems problems={problems} showsLines />}
    </li>
  );
}
