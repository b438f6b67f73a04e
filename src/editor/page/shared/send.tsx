import type { ComponentChildren, VNode } from "preact";
import type { FromPage } from "../../messages";
import { vscode } from "../channel";

/** A button that asks the extension for something. */
export function Send({
  message,
  children,
  ...rest
}: {
  message: FromPage;
  class?: string;
  "aria-label"?: string;
  children: ComponentChildren;
}): VNode {
  return (
    <button type="button" {...rest} onClick={() => vscode.postMessage(message)}>
      {children}
    </button>
  );
}
