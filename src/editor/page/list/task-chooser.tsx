import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Draft, newDraft } from "../drafts/draft";
import { Sentence } from "../shared/sentence";
import { TASK_NAMES, TASKS } from "../tasks";

interface Props {
  readonly onChoose: (draft: Draft) => void;
  readonly onCancel: () => void;
}

export function TaskChooser({ onChoose, onCancel }: Props): VNode {
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => list.current?.querySelector("button")?.focus(), []);
  return (
    <section aria-labelledby="chooser-heading" onKeyDown={({ key }) => key === "Escape" && onCancel()}>
      <div class="heading">
        <h2 id="chooser-heading">What do you want to do?</h2>
        <button class="secondary" onClick={onCancel}>
          Cancel
        </button>
      </div>
      <ul ref={list} class="tasks">
        {TASK_NAMES.map((name) => {
          const { title, hint, section, start } = TASKS[name];
          return (
            <li key={name}>
              <button
                aria-describedby={`${name}-hint`}
                onClick={() => onChoose(newDraft(section, start, name))}
              >
                {title}
              </button>
              <p id={`${name}-hint`} class="muted">
                <Sentence text={hint} />
              </p>
            </li>
          );
        })}
      </ul>
      <p class="facts">
        Advanced:
        <button class="link" onClick={() => onChoose(newDraft("rules", { check: "regex" }))}>
          Any check on text
        </button>
        <button class="link" onClick={() => onChoose(newDraft("nudges", { pattern: "gate" }))}>
          Any gate or nudge
        </button>
      </p>
    </section>
  );
}
