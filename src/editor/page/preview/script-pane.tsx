import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { JsonObject, ScriptResult } from "../../messages";
import { nextRequestId, useMessage, vscode } from "../channel";
import { TextBox } from "../shared/diff";

/** The templates act on this. */
const FIRST_TEXT = "The parser is done. TODO: handle errors.";

/** For trying a handler. */
export function ScriptPane({
  entry,
  text = FIRST_TEXT,
  onText,
}: {
  entry: JsonObject;
  text?: string;
  onText: (text: string) => void;
}): VNode {
  return (
    <section class="preview" aria-labelledby="preview-heading" tabIndex={0}>
      <div class="heading">
        <h2 id="preview-heading">Try it</h2>
      </div>
      <div class="field">
        <label for="sample">Sample text</label>
        <textarea id="sample" rows={2} value={text} onInput={(event) => onText(event.currentTarget.value)} />
      </div>
      <RunScript entry={entry} text={text} label="Run the script" />
    </section>
  );
}

/** A script runs, and a model is asked, only when this button is pressed, and never as the user types. */
export function RunScript({ entry, text, label }: { entry: JsonObject; text: string; label: string }): VNode {
  const [run, setRun] = useState<{ id: number; input: string; isDone?: boolean; result?: ScriptResult }>();
  useMessage("scriptRan", ({ id, result }) => id === run?.id && setRun({ ...run, isDone: true, result }));
  const input = JSON.stringify([entry, text]);
  const isRunning = run !== undefined && !run.isDone;
  const canRun = !isRunning && (entry.path ?? entry.command ?? entry.run ?? entry.question) !== undefined;
  const result = run?.input === input ? run.result : undefined;

  function start(): void {
    const id = nextRequestId();
    setRun({ id, input });
    vscode.postMessage({ type: "runScript", id, entry, text });
  }
  const box = (title: string, content: string | undefined): VNode | undefined =>
    content ? (
      <>
        <h3>{title}</h3>
        <TextBox label={title}>{content}</TextBox>
      </>
    ) : undefined;

  return (
    <>
      <p>
        <button class="secondary" aria-disabled={!canRun} onClick={canRun ? start : undefined}>
          {isRunning ? "Running…" : label}
        </button>
      </p>
      <div role="status">{result && <h3 class={`outcome ${result.decision}`}>{result.outcome}</h3>}</div>
      {result?.text && (
        <TextBox label="Result" kind={result.decision}>
          {result.text}
        </TextBox>
      )}
      {box("Standard error", result?.stderr)}
      {box("Standard output", result?.stdout)}
    </>
  );
}
