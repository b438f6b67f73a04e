import { useEffect, useRef, useState } from "preact/hooks";
import type { Change } from "../messages";
import { useMessage, vscode } from "./channel";
import type { Editor } from "./editor";

/** Something that the user has asked to have changed in the file. */
export interface Saving {
  /** Worked out when its turn comes, against the file as it is then. Undefined if it no longer applies. */
  readonly changes: (editor: Editor) => readonly Change[] | undefined;
  /** What was done, as a sentence. The page shows it, with Undo. */
  readonly done?: string;
  readonly onSaved?: () => void;
}

/** The page's one way to change the file. */
export interface Saver {
  readonly save: (saving: Saving) => void;
  readonly isBusy: boolean;
  /** The last change, for as long as it can be undone. */
  readonly undoable?: string;
  readonly dismiss: () => void;
}

/** Saves each change at once, and one after another, so that quick clicks neither fail nor hit the wrong entry. */
export function useSaver(editor: Editor): Saver {
  const [queue, setQueue] = useState<readonly Saving[]>([]);
  const [last, setLast] = useState<{ done?: string; version?: number }>({});
  const sent = useRef<Saving>(undefined);
  const [next] = queue;
  const finish = (): void => setQueue((all) => all.slice(1));

  useEffect(() => {
    if (!next || sent.current === next) return;
    sent.current = next;
    const changes = next.changes(editor);
    if (changes) vscode.postMessage({ type: "change", version: editor.state.version, changes });
    else finish();
  }, [next]);

  useMessage("changed", ({ version }) => {
    if (version !== undefined) sent.current?.onSaved?.();
    setLast({ done: sent.current?.done, version });
    finish();
  });

  return {
    save: (saving) => setQueue((all) => [...all, saving]),
    isBusy: next !== undefined,
    undoable: last.version === editor.state.version ? last.done : undefined,
    dismiss: () => setLast({}),
  };
}
