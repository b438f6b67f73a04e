import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { EditorState, ListName, RuleChange } from "../protocol/rule-editor";
import { AudienceChooser } from "./audience-chooser";
import { useMessages, vscode } from "./channel";
import { changeFor, type Draft, newDraft } from "./draft";
import { Header } from "./header";
import { NudgePreview } from "./nudge-preview";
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
  const [isChoosing, setChoosing] = useState(false);
  const [sample, setSample] = useState(vscode.getState()?.sample ?? FIRST_SAMPLE);
  const change = draft && state.parses ? changeFor(draft, state) : undefined;
  const latest = usePreview(sample, change, state.version);
  const apply = (each: RuleChange): void =>
    vscode.postMessage({ type: "change", version: state.version, change: each });

  const startOn = (list: ListName, kind?: string): void => {
    setChoosing(false);
    setDraft(newDraft(state, list, kind));
  };

  useMessages(({ type }) => {
    if (type === "changed") setDraft(undefined);
  });
  useEffect(() => vscode.setState({ sample }), [sample]);

  return (
    <>
      <Problems problems={state.problems} showsLines />
      <div class="columns">
        {draft && (
          <RuleForm
            draft={draft}
            schemas={state.lists[draft.list].schemas}
            latest={latest}
            onInput={(value) => setDraft({ ...draft, value })}
            onSave={change && (() => apply(change))}
            onCancel={() => setDraft(undefined)}
          />
        )}
        {!draft && isChoosing && (
          <AudienceChooser
            schemas={state.lists.nudges.schemas}
            onChoose={(pattern) => startOn("nudges", pattern)}
            onCancel={() => setChoosing(false)}
          />
        )}
        {!draft && !isChoosing && (
          <div class="lists">
            {(["rules", "nudges"] as const).map((list) => (
              <RuleList
                key={list}
                state={state}
                list={list}
                onAdd={() => (list === "rules" ? startOn(list) : setChoosing(true))}
                onEdit={(original) => setDraft({ list, original, value: original.value })}
                onDelete={({ index }) => apply({ list, index })}
              />
            ))}
          </div>
        )}
        {draft?.list === "nudges" && <NudgePreview preview={latest.preview} />}
        {draft?.list !== "nudges" && !isChoosing && (
          <PreviewPane sample={sample} preview={latest.preview} onInput={setSample} />
        )}
      </div>
    </>
  );
}
