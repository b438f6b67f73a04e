import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { FromPage, ToPage } from "../messages";

declare function acquireVsCodeApi(): {
  postMessage(message: FromPage): void;
};

export const vscode = acquireVsCodeApi();

type Message<Type> = Extract<ToPage, { type: Type }>;

export function useMessage<Type extends ToPage["type"]>(
  type: Type,
  receive: (message: Message<Type>) => void,
): void {
  const latest = useRef(receive);
  latest.current = receive;
  useLayoutEffect(() => {
    const listener = ({ data }: MessageEvent<ToPage | null>): void => {
      if (data?.type === type) latest.current(data as Message<Type>);
    };
    window.addEventListener("message", listener);
    return () => window.removeEventListener("message", listener);
  }, [type]);
}

export function useLatest<Type extends ToPage["type"]>(type: Type): Message<Type> | undefined {
  const [message, setMessage] = useState<Message<Type>>();
  useMessage(type, setMessage);
  return message;
}

let lastRequestId = 0;

/** For a request whose answer names it. */
export const nextRequestId = (): number => ++lastRequestId;
