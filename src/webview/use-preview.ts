import { useEffect, useRef, useState } from "preact/hooks";
import type { Preview, RuleChange } from "../protocol/rule-editor";
import { useMessages, vscode } from "./channel";

const DEBOUNCE_MS = 150;

export interface LatestPreview {
  readonly preview?: Preview;
  /** False while the answer for the newest input is still to come. */
  readonly isCurrent: boolean;
}

/** Asks for a preview as the input changes, one request at a time, so that a slow rule builds up no queue. */
export function usePreview(sample: string, change: RuleChange | undefined, version: number): LatestPreview {
  const input = JSON.stringify([sample, change, version]);
  const request = useRef({ id: 0, input: "", isOpen: false });
  const [answer, setAnswer] = useState<{ input: string; preview?: Preview }>();

  useMessages((message) => {
    const isAnswer =
      message.type === "error" || (message.type === "preview" && message.id === request.current.id);
    if (!isAnswer || !request.current.isOpen) return;
    request.current.isOpen = false;
    setAnswer({
      input: request.current.input,
      preview: message.type === "preview" ? message.preview : undefined,
    });
  });

  useEffect(() => {
    if (request.current.isOpen || answer?.input === input) return;
    const timer = setTimeout(() => {
      request.current = { id: request.current.id + 1, input, isOpen: true };
      vscode.postMessage({ type: "preview", id: request.current.id, sample, change });
    }, DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [input, answer]);

  return { preview: answer?.preview, isCurrent: answer?.input === input };
}
