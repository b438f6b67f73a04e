import type { VNode } from "preact";
import type { EditorState, JsonObject, JsonSchema, ListedEntry, ListName } from "../protocol/rule-editor";
import { LISTS, propertiesOf } from "./draft";
import { Problems } from "./problems";

interface Props {
  readonly state: EditorState;
  readonly list: ListName;
  readonly onAdd: () => void;
  readonly onEdit: (rule: ListedEntry) => void;
  readonly onDelete: (rule: ListedEntry) => void;
}

const EMPTY = {
  rules: "No rules yet. Add one, and try it on the sample.",
  nudges: "A nudge stops a command, or tells you or Claude something at the right moment.",
};

export function RuleList({ state: { lists, packs, parses }, list, onAdd, onEdit, onDelete }: Props): VNode {
  const { entries: rules, schemas } = lists[list];
  const { noun, heading, kindKey } = LISTS[list];
  return (
    <section aria-labelledby={`${list}-heading`}>
      <div class="heading">
        <h2 id={`${list}-heading`}>{heading}</h2>
        <button disabled={!parses} onClick={onAdd}>
          Add {noun}
        </button>
      </div>
      {!parses && list === "rules" && (
        <p class="muted">The file is not valid JSON. Mend it as text, and you can edit it here again.</p>
      )}
      {parses && rules.length === 0 && <p class="muted">{EMPTY[list]}</p>}
      <ul class="rules">
        {rules.map((rule) => {
          const { id, [kindKey]: check, action, enabled } = rule.value;
          const name = typeof id === "string" ? id : "(no name)";
          const tags = [check, action, enabled === false && "off"].filter((tag) => typeof tag === "string");
          return (
            <li key={rule.index}>
              <div class="heading">
                <h3>{name}</h3>
                {tags.map((tag) => (
                  <span key={tag} class="tag">
                    {tag}
                  </span>
                ))}
                <span class="spacer" />
                <button
                  class="link"
                  aria-label={`Edit ${name}`}
                  disabled={!parses}
                  onClick={() => onEdit(rule)}
                >
                  Edit
                </button>
                <button
                  class="link"
                  aria-label={`Delete ${name}`}
                  disabled={!parses}
                  onClick={() => onDelete(rule)}
                >
                  Delete
                </button>
              </div>
              <p class="summary">{summarize(rule.value, kindKey, schemas[String(check)])}</p>
              {parses && <Problems problems={rule.problems} showsLines />}
            </li>
          );
        })}
      </ul>
      {list === "rules" && packs.length > 0 && <p class="muted">Packs in use: {packs.join(", ")}</p>}
    </section>
  );
}

const MOST_ITEMS = 12;

/** An entry's main option, which is the first that its schema requires. */
function summarize(rule: JsonObject, kindKey: string, schema: JsonSchema | undefined): string {
  const [key] =
    propertiesOf(schema).find(
      ([name]) => name !== "id" && name !== kindKey && schema?.required?.includes(name),
    ) ?? [];
  const option = key && rule[key];
  if (option === undefined || option === null) return schema?.description ?? "";
  if (typeof option !== "object") return typeof option === "string" ? option : JSON.stringify(option);
  const items = Array.isArray(option)
    ? option.map(String)
    : Object.entries(option).map(([from, to]) => `${from} → ${to === "" ? "(deleted)" : String(to)}`);
  return (
    items.slice(0, MOST_ITEMS).join(", ") +
    (items.length > MOST_ITEMS ? `, and ${items.length - MOST_ITEMS} more` : "")
  );
}
