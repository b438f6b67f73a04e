import type { VNode } from "preact";
import type { Sample, SampleResult } from "../../messages";

const TEXT_LABELS: Partial<Record<Sample["kind"], string>> = { command: "Sample command", tool: "Tool name" };

interface Props {
  readonly sample: Sample;
  readonly asks?: SampleResult["asks"];
  readonly onInput: (typed: Partial<Sample>) => void;
}

export function SampleFields({ sample, asks, onInput }: Props): VNode {
  const { kind, passed = [] } = sample;
  const line = (key: "path" | "branch", label: string, placeholder?: string): VNode => (
    <div class="field beside">
      <label for={`sample-${key}`}>{label}</label>
      <input
        id={`sample-${key}`}
        type="text"
        spellcheck={false}
        placeholder={placeholder}
        value={sample[key] ?? ""}
        onInput={(event) => onInput({ [key]: event.currentTarget.value })}
      />
    </div>
  );
  const toggle = (command: string): void =>
    onInput({
      passed: passed.includes(command) ? passed.filter((each) => each !== command) : [...passed, command],
    });
  return (
    <>
      {(kind === "file" || kind === "read") && line("path", "File")}
      {kind !== "read" && (
        <div class="field">
          <label for="sample">{TEXT_LABELS[kind] ?? "Sample text"}</label>
          <textarea
            id="sample"
            rows={2}
            spellcheck={false}
            value={sample.text}
            onInput={(event) => onInput({ text: event.currentTarget.value })}
          />
          {kind === "command" && <p class="help">It is checked, and never run.</p>}
        </div>
      )}
      {asks?.commands.map((command) => (
        <label key={command} class="choice">
          <input type="checkbox" checked={passed.includes(command)} onChange={() => toggle(command)} />
          <span>
            Suppose that <code>{command}</code> has passed
          </span>
        </label>
      ))}
      {asks?.branch && line("branch", "Git branch", "The current one")}
    </>
  );
}
