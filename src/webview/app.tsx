import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { EditorState, RuleChange } from "../protocol/rule-editor";
import { useMessages, vscode } from "./channel";
import { changeFor, type Draft, newDraft } from "./draft";
import { Header } from "./header";
import { PreviewPane } from "./preview-pane";
import { Problems } from "./problems";
import { RuleForm } from "./rule-form";
import { RuleList } from "./rule-list";
import { usePreview } from "./use-preview";

const FIRST_SAMPLE = "You're absolutely right! Let's delve into it: we utilize a cache in `utilize()`.";

export function App(): VNode {
  const [state, setState] = useState<EditorState>();
  const [error, setError] = useState<string>();
  useMessages((message) => {
    if (message.type === "state") setState(message.state);
    if (message.type === "error") setError(message.message);
    if (message.type === "changed") setError(undefined);
  });
  useEffect(() => vscode.postMessage({ type: "ready" }), []);

  return (
    <main>
      <Header state={state} />
      {error && (
        <p class="notice error" role="alert">
          {error}
        </p>
      )}
      {state && <Workspace state={state} />}
    </main>
  );
}

function Workspace({ state }: { state: EditorState }): VNode {
  const [draft, setDraft] = useState<Draft>();
  const [sample, setSample] = useState(vscode.getState()?.sample ?? FIRST_SAMPLE);
  const change = draft && state.parses ? changeFor(draft, state) : undefined;
  const latest = usePreview(sample, change, state.version);
  const apply = (each: RuleChange): void =>
    vscode.postMessage({ type: "change", version: state.version, change: each });

  useMessages(({ type }) => {
    if (type === "changed") setDraft(undefined);
  });
  useEffect(() => vscode.setState({ sample }), [sample]);

  return (
    <>
      <Problems problems={state.problems} showsLines />
      <div class="columns">
        {draft ? (
          <RuleForm
            draft={draft}
            schemas={state.schemas}
            latest={latest}
            onInput={(value) => setDraft({ ...draft, value })}
            onSave={change && (() => apply(change))}
            onCancel={() => setDraft(undefined)}
          />
        ) : (
          <RuleList
            state={state}
            onAdd={() => setDraft(newDraft(state))}
            onEdit={(original) => setDraft({ original, value: original.value })}
            onDelete={({ index }) => apply({ index })}
          />
        )}
        <PreviewPane sample={sample} preview={latest.preview} onInput={setSample} />
      </div>
    </>
  );
}
