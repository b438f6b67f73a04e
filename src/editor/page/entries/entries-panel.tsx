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
import { newEntry, SECTIONS, type UnsavedEntry } from "./unsaved-entry";

interface Props {
  readonly editor: Editor;
  readonly section: Section;
  readonly unsaved?: UnsavedEntry;
  readonly sample: string;
  readonly onEdit: (unsaved?: UnsavedEntry) => void;
  readonly onSample: (sample: string) => void;
}

/** A list, or the form of one of its entries, beside the preview. */
export function EntriesPanel({ editor, section, unsaved, sample, onEdit, onSample }: Props): VNode {
  const [isChoosing, setChoosing] = useState(false);
  const [chosenChannel, setChannel] = useState<Channel>("response");
  const channels = channelsOf(section === "rules" ? unsaved?.value : undefined);
  const channel = channels.includes(chosenChannel) ? chosenChannel : (channels[0] ?? "response");
  const latest = usePreview(editor, unsaved, section === "rules" ? sample : "", channel);
  const isListed = !unsaved && !isChoosing;
  useReturningFocus(isListed, unsaved?.original?.id);

  const onInput = (value: JsonObject): void => onEdit(unsaved && { ...unsaved, value });
  function startOn(kind = Object.keys(editor.schemas[section])[0]): void {
    setChoosing(false);
    onEdit(newEntry(editor.state, section, { [SECTIONS[section].kindKey]: kind }));
  }
  function keep(example: Example): void {
    const others = examplesIn(unsaved?.value.examples).filter(
      (each) => ({ ...each }).input !== example.input,
    );
    onInput({ ...unsaved?.value, examples: [...others, example] });
  }

  return (
    <div class="columns">
      {unsaved && (
        <EntryForm
          key={unsaved.original?.id}
          {...{ editor, section, unsaved, latest, onInput }}
          onCancel={() => onEdit()}
        />
      )}
      {!unsaved && isChoosing && (
        <AudienceChooser
          schemas={editor.schemas.nudges}
          onChoose={startOn}
          onCancel={() => setChoosing(false)}
        />
      )}
      {/* Hidden, and not removed, so that its filter and its pages are still there after a form. */}
      <div hidden={!isListed}>
        <EntryList
          {...{ editor, section, onEdit }}
          onAdd={() => (section === "nudges" ? setChoosing(true) : startOn())}
        />
      </div>
      {section === "nudges" && unsaved && <NudgePreview preview={latest.preview} />}
      {section === "rules" && (
        <PreviewPane
          {...{ sample, channel, channels, latest, onSample }}
          onChannel={setChannel}
          kept={examplesIn(unsaved?.value.examples)}
          onKeep={unsaved && keep}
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
