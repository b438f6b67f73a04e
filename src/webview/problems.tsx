import type { VNode } from "preact";
import type { Problem } from "../protocol/rule-editor";
import { vscode } from "./channel";

export function Problems({
  problems,
  showsLines,
}: {
  problems: readonly Problem[];
  showsLines?: boolean;
}): VNode {
  return (
    <div aria-live="polite">
      {problems.map(({ severity, message, line, column }, i) => (
        <p key={i} class={`notice ${severity}`}>
          {message}
          {showsLines && (
            <button class="link" onClick={() => vscode.postMessage({ type: "openText", line })}>
              Line {line}, column {column}
            </button>
          )}
        </p>
      ))}
    </div>
  );
}
