import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Channel, Preview, PreviewRequest } from "../../messages";
import { useMessage, vscode } from "../channel";
import type { Editor } from "../editor";
import { changesFor, type UnsavedEntry } from "../entries/unsaved-entry";

const DEBOUNCE_MS = 150;
let lastId = 0;

/** The newest answer to the page's preview requests. */
export interface LatestPreview {
  readonly preview?: Preview;
  /** False while the answer for the newest input is still to come. */
  readonly isCurrent: boolean;
}

/** Asks for a preview as the input changes, one request at a time, so that a slow rule builds up no queue. */
export function usePreview(
  editor: Editor,
  unsaved: UnsavedEntry | undefined,
  sample: string,
  channel: Channel,
): LatestPreview {
  const request = useMemo((): PreviewRequest => {
    const id = unsaved?.value.id;
    const edited = unsaved && { section: unsaved.section, id: typeof id === "string" ? id : undefined };
    return { sample, channel, edited, changes: (unsaved && changesFor(unsaved, editor)) ?? [] };
  }, [editor.state, unsaved, sample, channel]);
  const open = useRef<{ id: number; request: PreviewRequest }>(undefined);
  const [answer, setAnswer] = useState<{ request: PreviewRequest; preview?: Preview }>();

  useMessage("preview", ({ id, preview }) => {
    if (open.current?.id !== id) return;
    setAnswer({ request: open.current.request, preview });
    open.current = undefined;
  });

  useEffect(() => {
    if (open.current || answer?.request === request) return;
    const timer = setTimeout(() => {
      open.current = { id: ++lastId, request };
      vscode.postMessage({ type: "preview", ...open.current });
    }, DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [request, answer]);

  // What was said of one form is not shown under the next.
  const isOfThisForm = answer?.request.edited?.section === request.edited?.section;
  return {
    preview: isOfThisForm
      ? answer?.preview
      : answer?.preview && { ...answer.preview, problems: [], rule: undefined },
    isCurrent: answer?.request === request,
  };
}
