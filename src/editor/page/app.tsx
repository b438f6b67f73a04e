import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Destination, FormSchemas, RuleFileView, Section, Tab } from "../messages";
import { ActivityPanel } from "./activity-panel";
import { useLatest, useMessage, vscode } from "./channel";
import type { Editor } from "./editor";
import { EntriesPanel } from "./entries/entries-panel";
import { changesFor, newEntry, type UnsavedEntry, unsavedEntryOf } from "./entries/unsaved-entry";
import { Header } from "./header";
import { PacksPanel } from "./packs-panel";
import { ReplayPanel, useReplay } from "./replay/replay-panel";
import { SettingsPanel } from "./settings-panel";
import { Problems } from "./shared/problems";
import { Tabs } from "./tabs";

const FIRST_SAMPLE = "You're absolutely right! Let's delve into it: we utilize a cache in `utilize()`.";

export function App(): VNode {
  const [told, forms] = [useLatest("state"), useLatest("schemas")];
  const schemas = useMemo(() => forms && (JSON.parse(forms.json) as FormSchemas), [forms]);
  const state = useMemo(
    () => told && { ...(JSON.parse(told.view) as RuleFileView), ...told.document },
    [told],
  );
  const [activity, scores = []] = [useLatest("activity")?.activity, useLatest("examples")?.scores];
  const shown = useLatest("show");
  const [error, setError] = useState<string>();
  useMessage("error", ({ message }) => setError(message));
  useMessage("changed", () => setError(undefined));
  useEffect(() => vscode.postMessage({ type: "ready" }), []);
  useClock();

  return (
    <main>
      <Header state={state} />
      {error && (
        <p class="notice error" role="alert">
          {error}
          <button class="link" onClick={() => setError(undefined)}>
            Dismiss
          </button>
        </p>
      )}
      {state && schemas && (
        <Workspace editor={{ state, schemas, activity, scores }} destination={shown?.destination} />
      )}
    </main>
  );
}

/** Draws the page again each minute, or "just now" would stand for ever. */
function useClock(): void {
  const [, setTime] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTime(Date.now()), 60_000);
    return () => clearInterval(timer);
  }, []);
}

function Workspace({ editor, destination }: { editor: Editor; destination?: Destination }): VNode {
  const { state } = editor;
  const [tab, setTab] = useState<Tab>("rules");
  // Each tab keeps its open form, so a half-written rule survives a look at the replay.
  const [unsavedEntries, setUnsavedEntries] = useState<
    Partial<Record<UnsavedEntry["section"], UnsavedEntry>>
  >({});
  const [sample, setSample] = useState(vscode.getState()?.sample ?? FIRST_SAMPLE);
  const replay = useReplay();
  const setUnsaved = (section: string, unsaved?: UnsavedEntry): void =>
    setUnsavedEntries((all) => ({ ...all, [section]: unsaved }));

  useMessage("changed", ({ id }) => setUnsaved(id));
  useEffect(() => vscode.setState({ sample }), [sample]);
  useEffect(() => {
    if (destination) setTab(destination.tab);
    if (!destination?.newRule) return;
    setUnsaved("rules", newEntry(state, "rules", destination.newRule.value));
    setSample(destination.newRule.sample);
  }, [destination]);

  function openEntry(section: Section, id: string): void {
    const entry = state.lists[section].find((each) => each.id === id);
    setTab(section);
    if (entry && !unsavedEntries[section]) setUnsaved(section, unsavedEntryOf(section, entry));
  }

  function panel(): VNode {
    switch (tab) {
      case "packs":
        return <PacksPanel state={state} onOpen={openEntry} />;
      case "settings":
        return (
          <SettingsPanel
            editor={editor}
            unsaved={unsavedEntries.settings}
            onEdit={(unsaved) => setUnsaved(tab, unsaved)}
          />
        );
      case "replay":
        return (
          <ReplayPanel
            replay={replay}
            changes={(unsavedEntries.rules && changesFor(unsavedEntries.rules, editor)) ?? []}
            onOpen={(id) => openEntry("rules", id)}
          />
        );
      case "activity":
        return <ActivityPanel editor={editor} onOpen={openEntry} />;
      default:
        return (
          <EntriesPanel
            key={tab}
            editor={editor}
            section={tab}
            unsaved={unsavedEntries[tab]}
            onEdit={(unsaved) => setUnsaved(tab, unsaved)}
            sample={sample}
            onSample={setSample}
          />
        );
    }
  }

  return (
    <>
      <Problems problems={state.problems} showsLines />
      {!state.parses && (
        <p class="muted">The file is not valid JSON. Fix it as text, and you can edit it here again.</p>
      )}
      <Tabs current={tab} onChoose={setTab}>
        {panel()}
      </Tabs>
    </>
  );
}
