import { useLayoutEffect } from "preact/hooks";
import type { FromPage, ToPage } from "../protocol/rule-editor";

declare function acquireVsCodeApi(): {
  postMessage(message: FromPage): void;
  getState(): { sample?: string } | undefined;
  setState(state: { sample?: string }): void;
};

export const vscode = acquireVsCodeApi();

export function useMessages(receive: (message: ToPage) => void): void {
  useLayoutEffect(() => {
    const listener = (event: MessageEvent<ToPage>): void => receive(event.data);
    window.addEventListener("message", listener);
    return () => window.removeEventListener("message", listener);
  }, [receive]);
}
