import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Destination, Tab } from "../messages";
import { ActivityPanel } from "./activity/activity-panel";
import { changesFor } from "./drafts/changes";
import { draftOf, newDraft } from "./drafts/draft";
import type { Editor } from "./editor";
import { PacksPanel } from "./packs-panel";
import { ReplayPanel, useReplay } from "./replay/replay-panel";
import { RulesPanel } from "./rules-panel";
import { SettingsPanel } from "./settings-panel";
import { Problems } from "./shared/problems";
import { Send } from "./shared/send";
import { Sentence } from "./shared/sentence";
import { Tabs } from "./tabs";
import { useForms } from "./use-forms";
import { type Saver, useSaver } from "./use-saver";

interface Props {
  readonly editor: Editor;
  readonly kept?: string;
  readonly destination?: Destination;
}

/** The tabs, and the state that outlives a look at another tab. */
export function Workspace({ editor, kept, destination }: Props): VNode {
  const { state } = editor;
  const [tab, setTab] = useState<Tab>("rules");
  const [forms, saver, replay] = [useForms(kept), useSaver(editor), useReplay()];
  const props = { editor, forms, saver };

  useEffect(() => {
    if (!destination) return;
    const { newRule, entry: wanted } = destination;
    const entry =
      wanted && state.entries.find(({ section, id }) => section === wanted.section && id === wanted.id);
    setTab(destination.tab);
    if (entry?.isEditable) forms.show(draftOf(entry));
    if (newRule)
      forms.show({ ...newDraft("rules", newRule.value), sample: { text: newRule.sample }, isTouched: true });
  }, [destination]);

  function panel(): VNode {
    switch (tab) {
      case "rules":
        return <RulesPanel {...props} />;
      case "packs":
        return <PacksPanel {...props} />;
      case "replay":
        return (
          <ReplayPanel
            {...{ editor, replay }}
            changes={(forms.shown && changesFor(forms.shown, editor)) ?? []}
          />
        );
      case "activity":
        return <ActivityPanel editor={editor} />;
      case "settings":
        return <SettingsPanel {...props} />;
    }
  }

  return (
    <>
      <Problems problems={state.problems} />
      {!state.parses && (
        <p class="muted">The file is not valid JSON. Fix it as text, and you can edit it here again.</p>
      )}
      <Tabs current={tab} onChoose={setTab}>
        {panel()}
      </Tabs>
      <Saved {...saver} />
    </>
  );
}

function Saved({ undoable, dismiss }: Saver): VNode {
  return (
    <div class="saved" role="status">
      {undoable && (
        <p class="notice">
          <span class="grows">
            <Sentence text={undoable} />
          </span>
          <Send class="link" message={{ type: "undo" }}>
            Undo
          </Send>
          <button class="link" onClick={dismiss}>
            Dismiss
          </button>
        </p>
      )}
    </div>
  );
}
