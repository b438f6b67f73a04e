import type { VNode } from "preact";
import type { Example, Grade } from "../../messages";
import { asText } from "../fields/props";
import { Icon, IconButton } from "../shared/icons";

const DECISIONS = { allow: "left alone", modify: "fixed", deny: "denied" } as const;

interface Props {
  readonly examples: unknown;
  readonly grades?: readonly Grade[];
  readonly onInput: (examples: readonly Example[] | undefined) => void;
}

export const examplesIn = (value: unknown): readonly Example[] =>
  Array.isArray(value) ? (value as Example[]) : [];

function describe({ output, decision }: Omit<Example, "input">): string {
  return output !== undefined && decision !== "allow"
    ? `“${asText(output)}”`
    : asText(decision && DECISIONS[decision]);
}

export function Examples({ examples: written, grades, onInput }: Props): VNode | null {
  const examples = examplesIn(written);
  if (examples.length === 0) return null;
  return (
    <section aria-labelledby="examples-heading">
      <h3 id="examples-heading">Examples</h3>
      <ul class="rows">
        {examples.map((each, i) => {
          const [example, grade] = [{ ...each }, grades?.[i]];
          return (
            <li key={i} class="example">
              <div>
                <p>
                  “{asText(example.input)}” → {describe(example)}
                </p>
                {grade && (
                  <p class="fact">
                    <Icon name={grade.passes ? "full" : "failed"} />
                    {grade.passes
                      ? "Passes"
                      : `Fails. ${grade.failure ?? `It is now ${describe(grade.got)}.`}`}
                  </p>
                )}
              </div>
              <IconButton
                icon="delete"
                label={`Remove example ${i + 1}`}
                onClick={() => onInput(examples.length > 1 ? examples.toSpliced(i, 1) : undefined)}
              />
            </li>
          );
        })}
      </ul>
    </section>
  );
}
