import { useEffect, useRef, useState } from "preact/hooks";
import type { Preview, PreviewRequest } from "../../messages";
import { nextRequestId, useMessage, vscode } from "../channel";

const DEBOUNCE_MS = 150;

/** The newest answer to a view's preview requests. */
export interface LatestPreview {
  readonly preview?: Preview;
  /** False while the answer for the newest input is still to come. */
  readonly isCurrent: boolean;
}

/** Asks for a preview whenever `request` is a new object, one at a time, so that a slow rule builds up no queue. */
export function usePreview(request: PreviewRequest): LatestPreview {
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
      open.current = { id: nextRequestId(), request };
      vscode.postMessage({ type: "preview", ...open.current });
    }, DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [request, answer]);

  return { preview: answer?.preview, isCurrent: answer?.request === request };
}
