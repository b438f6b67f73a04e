import type {
  EditorState,
  JsonObject,
  JsonSchema,
  ListedEntry,
  ListName,
  RuleChange,
} from "../protocol/rule-editor";

/** How the page speaks of each list, and the key that chooses an entry's schema. */
export const LISTS = {
  rules: { noun: "rule", heading: "Rules", kindKey: "check", kindTitle: "Check" },
  nudges: { noun: "nudge", heading: "Nudges", kindKey: "pattern", kindTitle: "Pattern" },
} as const;

/** A rule or a nudge in the form, not yet in the file. */
export interface Draft {
  readonly list: ListName;
  /** The entry as it was when the form opened. A new one has none. */
  readonly original?: ListedEntry;
  readonly value: JsonObject;
}

export function newDraft(
  { lists }: EditorState,
  list: ListName,
  kind = Object.keys(lists[list].schemas)[0],
): Draft {
  const { noun, kindKey } = LISTS[list];
  const { entries } = lists[list];
  let n = entries.length + 1;
  while (entries.some(({ value }) => value.id === `${noun}-${n}`)) n++;
  return { list, value: { id: `${noun}-${n}`, [kindKey]: kind } };
}

/** Undefined when someone has changed or removed the entry since the form opened. */
export function changeFor({ list, original, value }: Draft, { lists }: EditorState): RuleChange | undefined {
  if (!original) return { list, index: Number.MAX_SAFE_INTEGER, value };
  const same = lists[list].entries.filter(
    (entry) => JSON.stringify(entry.value) === JSON.stringify(original.value),
  );
  const index = (same.find((entry) => entry.index === original.index) ?? same[0])?.index;
  return index === undefined ? undefined : { list, index, value };
}

export function propertiesOf(schema: JsonSchema | undefined): [string, JsonSchema][] {
  return Object.entries(schema?.properties ?? {}) as [string, JsonSchema][];
}

/** An entry without the keys that only its old check or pattern had. Keys that no schema knows stay. */
export function carriedOver(
  value: JsonObject,
  from: JsonSchema | undefined,
  to: JsonSchema | undefined,
): JsonObject {
  return Object.fromEntries(
    Object.entries(value).filter(
      ([key]) => !(key in (from?.properties ?? {})) || key in (to?.properties ?? {}),
    ),
  );
}
