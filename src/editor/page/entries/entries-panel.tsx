import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Channel, Example, JsonObject, Section } from "../../messages";
import type { Editor } from "../editor";
import { NudgePreview } from "../preview/nudge-preview";
import { PreviewPane } from "../preview/preview-pane";
import { usePreview } from "../preview/use-preview";
import { CHANNEL_NAMES } from "../shared/wording";
import { AudienceChooser } from "./audience-chooser";
import { EntryForm } from "./entry-form";
import { EntryList } from "./entry-list";
import { examplesIn } from "./examples";
import { type Draft, newDraft, SECTIONS } from "./unsaved-entry";

interface Props {
  readonly editor: Editor;
  readonly section: Section;
  readonly draft?: Draft;
  readonly sample: string;
  readonly onDraft: (draft?: Draft) => void;
  readonly onSample: (sample: string) => void;
}

/** A list, or the form of one of its entries, beside the preview. */
export function EntriesPanel({ editor, section, draft, sample, onDraft, onSample }: Props): VNode {
  const [isChoosing, setChoosing] = useState(false);
  const [chosenChannel, setChannel] = useState<Channel>("response");
  const channels = channelsOf(section === "rules" ? draft?.value : undefined);
  const channel = channels.includes(chosenChannel) ? chosenChannel : (channels[0] ?? "response");
  const latest = usePreview(editor, draft, section === "rules" ? sample : "", channel);
  const isListed = !draft && !isChoosing;
  useReturningFocus(isListed, draft?.original?.id);

  const onInput = (value: JsonObject): void => onDraft(draft && { ...draft, value });
  function startOn(kind = Object.keys(editor.schemas[section])[0]): void {
    setChoosing(false);
    onDraft(newDraft(editor.state, section, { [SECTIONS[section].kindKey]: kind }));
  }
  function keep(example: Example): void {
    const others = examplesIn(draft?.value.examples).filter((each) => ({ ...each }).input !== example.input);
    onInput({ ...draft?.value, examples: [...others, example] });
  }

  return (
    <div class="columns">
      {draft && (
        <EntryForm
          key={draft.original?.id}
          {...{ editor, section, draft, latest, onInput }}
          onCancel={() => onDraft()}
        />
      )}
      {!draft && isChoosing && (
        <AudienceChooser
          schemas={editor.schemas.nudges}
          onChoose={startOn}
          onCancel={() => setChoosing(false)}
        />
      )}
      {/* Hidden, and not removed, so that its filter and its pages are still there after a form. */}
      <div hidden={!isListed}>
        <EntryList
          {...{ editor, section, onDraft }}
          onAdd={() => (section === "nudges" ? setChoosing(true) : startOn())}
        />
      </div>
      {section === "nudges" && draft && <NudgePreview preview={latest.preview} />}
      {section === "rules" && (
        <PreviewPane
          {...{ sample, channel, channels, latest, onSample }}
          onChannel={setChannel}
          kept={examplesIn(draft?.value.examples)}
          onKeep={draft && keep}
        />
      )}
    </div>
  );
}

/** Those that a rule applies to, or with no rule, all. */
function channelsOf(rule: JsonObject | undefined): Channel[] {
  const all = Object.keys(CHANNEL_NAMES) as Channel[];
  const written = [rule?.on ?? ["response", "outbound"]].flat();
  return rule ? all.filter((channel) => written.includes(channel)) : all;
}

/** When a form closes, the keyboard goes on from the button that opened it. */
function useReturningFocus(isListed: boolean, editedId: string | undefined): void {
  const opener = useRef<string>(undefined);
  if (!isListed) opener.current = `Edit ${editedId ?? ""}`;
  useLayoutEffect(() => {
    if (!isListed || !opener.current) return;
    const edit = document.querySelector<HTMLElement>(`[aria-label="${CSS.escape(opener.current)}"]`);
    (edit ?? document.getElementById("add"))?.focus();
  }, [isListed]);
}
