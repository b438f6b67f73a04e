import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Change, PackGuide } from "../messages";
import { useLatest, vscode } from "./channel";
import type { Editor } from "./editor";
import type { PageProps } from "./page-props";
import { TextBox } from "./shared/diff";
import { Send } from "./shared/send";
import { Sentence } from "./shared/sentence";

export function PacksPanel(props: PageProps): VNode {
  const packs = useLatest("packs")?.packs;
  useEffect(() => vscode.postMessage({ type: "packs" }), []);
  return (
    <section aria-labelledby="packs-heading" aria-busy={!packs}>
      <h2 id="packs-heading">Packs</h2>
      <p class="muted">
        Ready-made rules. Once a pack is on, you can change or switch off each of its rules.
      </p>
      <ul class="rows">
        {packs?.map((pack) => (
          <Pack key={pack.name} {...props} pack={pack} />
        ))}
      </ul>
    </section>
  );
}

function Pack({ editor: { state }, saver, pack }: PageProps & { pack: PackGuide }): VNode {
  const { name, description, entries, sample } = pack;
  const usedBy = state.packsUsedBy[name] ?? [];
  const isOwn = state.use.includes(name);
  const isOn = isOwn || usedBy.length > 0;

  function toggle(event: Event): void {
    event.preventDefault(); // The box follows the file.
    const changes = ({ state: { use } }: Editor): Change[] => {
      const others = use.filter((each) => each !== name);
      return [{ kind: "set", path: ["use"], value: isOwn ? others : [...others, name] }];
    };
    saver.save({ changes });
  }
  function line({ section, id, sentence }: PackGuide["entries"][number]): VNode {
    const listed = state.entries.find((each) => each.section === section && each.id === id);
    const isOff = listed?.isOn === false;
    return (
      <li key={id}>
        <Sentence text={(isOn && listed?.sentence) || sentence} />
        {isOff && " (switched off)"}{" "}
        {isOn && (
          <Send
            class="link"
            aria-label={`Change ${id}`}
            message={{ type: "openEntry", sections: [section], id }}
          >
            Change
          </Send>
        )}
      </li>
    );
  }

  return (
    <li class="entry pack" data-id={name}>
      <div>
        <label class="choice">
          <input
            type="checkbox"
            checked={isOn}
            disabled={!state.parses || (isOn && !isOwn)}
            onClick={toggle}
          />
          <strong>{name}</strong>
        </label>
        <p class="muted">
          {description} {usedBy.length > 0 && `Switched on by ${usedBy.join(" and ")}.`}
        </p>
        <ul class="bullets">{entries.map(line)}</ul>
      </div>
      <div class="before-after">
        <span>Before</span>
        <TextBox label={`Before ${name}`}>{sample.before}</TextBox>
        <span>{sample.outcome}</span>
        <TextBox label={`After ${name}`} kind="modify">
          {sample.after}
        </TextBox>
      </div>
    </li>
  );
}
