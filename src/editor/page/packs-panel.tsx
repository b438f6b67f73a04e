import type { VNode } from "preact";
import { type EditorState, type Section, SECTIONS } from "../messages";
import { change } from "./editor";

interface Props {
  readonly state: EditorState;
  readonly onOpen: (section: Section, id: string) => void;
}

export function PacksPanel({ state, onOpen }: Props): VNode {
  const { packs, use, lists, parses } = state;
  function toggle(event: Event, name: string): void {
    event.preventDefault(); // The box follows the file.
    const value = use.includes(name) ? use.filter((each) => each !== name) : [...use, name];
    change(state, [{ kind: "set", path: ["use"], value }]);
  }
  return (
    <section class="single" aria-labelledby="packs-heading">
      <h2 id="packs-heading">Packs</h2>
      <p class="muted">
        Ready-made rules. Once a pack is on, you can change or switch off each of its rules.
      </p>
      <ul class="rows">
        {packs.map(({ name, description, usedBy }) => {
          const isOn = use.includes(name) || usedBy.length > 0;
          const entries = SECTIONS.flatMap((section) =>
            lists[section].flatMap(({ id, origins, beneath, own, above }) =>
              origins.includes(`pack ${name}`)
                ? [{ section, id, isOff: { ...beneath, ...own, ...above }.enabled === false }]
                : [],
            ),
          );
          return (
            <li key={name} class="entry">
              <div class="heading">
                <label class="choice">
                  <input
                    type="checkbox"
                    checked={isOn}
                    disabled={!parses || (isOn && !use.includes(name))}
                    onClick={(event) => toggle(event, name)}
                  />
                  <strong>{name}</strong>
                </label>
                {usedBy.length > 0 && <span class="origin">on in the {usedBy.join(" and the ")} file</span>}
              </div>
              <p class="summary">{description}</p>
              <p class="facts">
                {entries.map(({ section, id, isOff }) => (
                  <button key={id} class="link" onClick={() => onOpen(section, id)}>
                    {id}
                    {isOff && " (off)"}
                  </button>
                ))}
              </p>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
