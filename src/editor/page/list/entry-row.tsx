import type { VNode } from "preact";
import type { Change, ListedEntry } from "../../messages";
import { vscode } from "../channel";
import { findUnchanged, switchChanges } from "../drafts/changes";
import { copyOf, draftOf } from "../drafts/draft";
import type { Editor } from "../editor";
import type { PageProps } from "../page-props";
import { IconButton } from "../shared/icons";
import { Problems } from "../shared/problems";
import { Send } from "../shared/send";
import { Sentence } from "../shared/sentence";
import { EntryFacts } from "./entry-facts";

interface Props extends PageProps {
  readonly entry: ListedEntry;
  /** The entries that it can change places with. */
  readonly neighbours: readonly [before?: ListedEntry, after?: ListedEntry];
  readonly onRemove: () => void;
}

const pathOf = (entry: ListedEntry, editor: Editor): ListedEntry["path"] =>
  findUnchanged(entry.section, entry, editor)?.path;

export function EntryRow({ editor, forms, saver, entry, neighbours, onRemove }: Props): VNode {
  const { parses } = editor.state;
  const { section, id, path, beneath, above, isOn, isEditable, changedInstruction } = entry;
  const name = id || "(no name)";

  function toggle(event: Event): void {
    event.preventDefault(); // The box follows the file.
    saver.save({ changes: (now) => switchChanges(entry, !isOn, now) });
  }
  function edit(): void {
    if (isEditable) forms.show(draftOf(entry));
    else vscode.postMessage({ type: "openEntry", sections: [section], id });
  }
  function move(neighbour: ListedEntry): void {
    const changes = (now: Editor): Change[] | undefined => {
      const [from, other] = [pathOf(entry, now), pathOf(neighbour, now)];
      return from && other && [{ kind: "swap", path: from, other }];
    };
    saver.save({ changes });
  }
  function remove(): void {
    const changes = (now: Editor): Change[] | undefined => {
      const at = pathOf(entry, now);
      return at && [{ kind: "set", path: at }];
    };
    saver.save({ changes, done: beneath ? `Removed your change to ${name}.` : `Deleted ${name}.` });
    onRemove();
  }
  const mover = (neighbour?: ListedEntry): (() => void) | undefined =>
    parses && neighbour ? () => move(neighbour) : undefined;

  return (
    <li class="entry" data-id={id}>
      <div class="entry-heading">
        <input
          type="checkbox"
          aria-label={`Enable ${name}`}
          checked={isOn}
          disabled={!parses || !isEditable || above?.enabled !== undefined}
          onClick={toggle}
        />
        <h3>
          <Sentence text={entry.sentence} />
        </h3>
        <span class="tools">
          <IconButton icon="edit" label={`Edit ${name}`} onClick={parses && edit} />
          <IconButton
            icon="duplicate"
            label={`Duplicate ${name}`}
            onClick={parses && (() => forms.show(copyOf(entry, editor)))}
          />
          {path && neighbours.some(Boolean) && (
            <>
              <IconButton icon="up" label={`Move ${name} up`} onClick={mover(neighbours[0])} />
              <IconButton icon="down" label={`Move ${name} down`} onClick={mover(neighbours[1])} />
            </>
          )}
          {path && (
            <IconButton
              icon={beneath ? "reset" : "delete"}
              label={`${beneath ? "Reset" : "Delete"} ${name}`}
              onClick={parses && remove}
            />
          )}
        </span>
      </div>
      <EntryFacts {...{ editor, entry }} />
      {changedInstruction && (
        <p class="notice warning">
          {changedInstruction.message}
          <Send
            class="link"
            message={{ type: "openText", path: changedInstruction.path, line: changedInstruction.line }}
          >
            Open the instruction
          </Send>
        </p>
      )}
      {entry.problems.length > 0 && <Problems problems={entry.problems} />}
    </li>
  );
}
