import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { JsonSchema } from "../../messages";

interface Props {
  readonly schemas: Readonly<Record<string, JsonSchema>>;
  readonly onChoose: (pattern: string) => void;
  readonly onCancel: () => void;
}

/** The commonest mistake with a hook is its audience, so a new nudge starts from that. */
export function AudienceChooser({ schemas, onChoose, onCancel }: Props): VNode {
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => list.current?.querySelector("button")?.focus(), []);
  return (
    <section aria-labelledby="chooser-heading">
      <h2 id="chooser-heading">What should it do?</h2>
      <ul ref={list} class="rows">
        {Object.entries(schemas).map(([pattern, { description }]) => (
          <li key={pattern} class="heading">
            <button class="link" onClick={() => onChoose(pattern)}>
              {description}
            </button>
            <span class="tag">{pattern}</span>
          </li>
        ))}
      </ul>
      <button class="secondary" onClick={onCancel}>
        Cancel
      </button>
    </section>
  );
}
