import type { VNode } from "preact";
import type { Problem } from "../../messages";
import { Send } from "./send";

const MOST_SHOWN = 20;

export function Problems({
  problems,
}: {
  problems: readonly (Pick<Problem, "severity" | "message"> & Partial<Problem>)[];
}): VNode {
  return (
    <div aria-live="polite">
      {problems.slice(0, MOST_SHOWN).map(({ severity, message, line, column }, i) => (
        <p key={i} class={`notice ${severity}`}>
          {message}
          {line !== undefined && (
            <Send class="link" message={{ type: "openText", line }}>
              Line {line}, column {column}
            </Send>
          )}
        </p>
      ))}
      {problems.length > MOST_SHOWN && <p class="muted">And {problems.length - MOST_SHOWN} more.</p>}
    </div>
  );
}
