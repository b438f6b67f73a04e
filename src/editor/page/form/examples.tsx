import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ExampleGrade } from "../../messages";
import { asText, isSame, valueAt, without } from "../drafts/values";
import type { LatestPreview } from "../preview/use-preview";
import { Icon, IconButton } from "../shared/icons";

const DECISIONS = new Map(
  Object.entries({ allow: "allowed", modify: "fixed", ask: "asks you", deny: "stopped" }),
);
const STATUSES = {
  passes: { icon: "full", text: "Passes." },
  fails: { icon: "failed", text: "Fails." },
  "not run": { icon: "none", text: "Not run." },
} as const;

interface Props {
  /** As the file has them, so any may be invalid. */
  readonly examples: readonly unknown[];
  readonly onInput: (examples: readonly unknown[]) => void;
}

export const examplesIn = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

/** An example of a rule or of a gate, with the result that it should get. */
function describe(example: unknown): string {
  const text = (key: string): string => asText(valueAt(example, key));
  const session = examplesIn(valueAt(example, "session")).map((step) =>
    Object.entries({ ...(step as object) })
      .flat()
      .join(" "),
  );
  const parts = [
    (text("write") || text("file")) && `writing ${text("write") || text("file")}`,
    text("read") && `reading ${text("read")}`,
    text("tool") && `with the tool ${text("tool")}`,
    text("branch") && `on the branch ${text("branch")}`,
    session.length > 0 && `after: ${session.join(", ")}`,
  ];
  const subject = [text("input") && `“${text("input")}”`, ...parts].filter(Boolean).join(", ");
  const hasOutput = valueAt(example, "output") !== undefined && text("decision") !== "allow";
  return `${subject} → ${hasOutput ? `“${text("output")}”` : (DECISIONS.get(text("decision")) ?? text("decision"))}`;
}

export function Examples({
  examples,
  grades,
  onInput,
}: Props & { grades?: readonly ExampleGrade[] }): VNode | null {
  if (examples.length === 0) return null;
  return (
    <section aria-labelledby="examples-heading">
      <h3 id="examples-heading">Examples</h3>
      <ul class="rows">
        {examples.map((example, i) => {
          const grade = grades?.[i];
          return (
            <li key={i} class="example">
              <div>
                <p>{describe(example)}</p>
                {grade && (
                  <p class="fact">
                    <Icon name={STATUSES[grade.status].icon} />
                    {STATUSES[grade.status].text} {grade.note}
                  </p>
                )}
              </div>
              <IconButton
                icon="delete"
                label={`Remove example ${i + 1}`}
                onClick={() => onInput(examples.toSpliced(i, 1))}
              />
            </li>
          );
        })}
      </ul>
    </section>
  );
}

/** Adds the sample to the examples, in place of one with the same input. */
export function KeepExample({ examples, latest, onInput }: Props & { latest: LatestPreview }): VNode | null {
  const [isPending, setPending] = useState(false);
  const made = latest.preview?.entry?.example;
  // The example is made from what was typed last, so a click may have to wait for the preview.
  useEffect(() => {
    if (!isPending || !latest.isCurrent) return;
    setPending(false);
    if (made) onInput([...examples.filter((each) => !isSame(inputOf(each), inputOf(made))), made]);
  }, [isPending, latest.isCurrent]);

  if (!made) return null;
  if (examples.some((each) => isSame(each, made))) return <p class="muted">Kept as an example.</p>;
  return (
    <button class="link" onClick={() => setPending(true)}>
      Keep as an example
    </button>
  );
}

function inputOf(example: unknown): unknown {
  return without({ ...(example as object) }, ["output", "decision"]);
}
