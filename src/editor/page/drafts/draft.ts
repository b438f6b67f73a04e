import type { JsonObject, JsonSchema, Layered, ListedEntry, Sample, Section } from "../../messages";
import type { Editor } from "../editor";
import { type Task, type TaskName, taskFor, TASKS } from "../tasks";
import { fileValue } from "./typed";
import { asText, without } from "./values";

/** The key that chooses an entry's schema, and its title in a form. */
export const KINDS = {
  rules: { key: "check", title: "Check" },
  nudges: { key: "pattern", title: "Pattern" },
  hooks: { key: "event", title: "Event" },
} as const;

/** These belong to the one entry that has them, and not to a copy of it. */
const NOT_COPIED = ["locked", "source", "sourceHash", "wordChanges"];

/** What is in a form, and not yet in the file. */
export interface Draft {
  /** Tells it from the other drafts. */
  readonly key: string;
  readonly section: Section | "settings";
  /** As it was when the form opened. A new entry has none. */
  readonly original?: Layered & { readonly id?: string };
  /** It may hold input as it was typed, and the keys of a check that was chosen before. */
  readonly value: JsonObject;
  /** Whose short form it has. */
  readonly task?: TaskName;
  /** What the user has changed of the sample that the form suggests. */
  readonly sample?: Partial<Sample>;
  /** Something would be lost with it. */
  readonly isTouched?: boolean;
}

export function newDraft(section: Section, value: JsonObject, task = taskFor(section, value)): Draft {
  return { key: crypto.randomUUID(), section, value, task };
}

/** The entry as far as the open file. A later layer's keys are left out, since this file cannot change them. */
export function editableValue({ beneath, own, merged }: Layered): JsonObject {
  const value = merged ?? own ?? beneath ?? {};
  return beneath ? without(value, ["wordChanges"]) : value;
}

export function draftOf(entry: ListedEntry): Draft {
  const draft = { ...newDraft(entry.section, editableValue(entry)), original: entry };
  // A message that the form wrote goes on following the other fields.
  const isFormsOwn = !entry.beneath && taskOf(draft)?.message?.(draft.value) === draft.value.message;
  return isFormsOwn ? { ...draft, value: without(draft.value, ["message"]) } : draft;
}

export function settingsDraft(settings: Layered): Draft {
  return { key: "settings", section: "settings", original: settings, value: editableValue(settings) };
}

export function copyOf(entry: ListedEntry, editor: Editor): Draft {
  const value = without({ ...editableValue(entry), ...entry.above }, NOT_COPIED);
  const id = unusedName(entry.id.replace(/^.*\/|-\d+$/g, ""), entry.section, editor);
  return newDraft(entry.section, entry.section === "hooks" ? value : { ...value, id });
}

/** Undefined once the check or pattern has been changed to one that the short form does not make. */
export function taskOf({ task: name, section, value }: Draft): Task | undefined {
  const task = name && TASKS[name];
  return section !== "settings" && task?.kinds?.includes(asText(value[KINDS[section].key])) !== false
    ? task
    : undefined;
}

export function schemaOf({ section, value }: Draft, { schemas }: Editor): JsonSchema | undefined {
  if (section === "settings") return schemas.settings;
  const kind = asText(value[KINDS[section].key]);
  return Object.hasOwn(schemas[section], kind) ? schemas[section][kind] : undefined;
}

export function propertiesOf(schema: JsonSchema | undefined): [string, JsonSchema][] {
  return Object.entries(schema?.properties ?? {}) as [string, JsonSchema][];
}

/** What was filled in for another check or pattern. It stays in the draft, in case that is chosen again. */
export function unusedKeys(draft: Draft, editor: Editor): { key: string; title: string }[] {
  const { section, value, original } = draft;
  if (section === "settings") return [];
  const { key: kindKey } = KINDS[section];
  const written = original ? editableValue(original) : {};
  const used = schemaOf(draft, editor)?.properties ?? {};
  const others = new Map(Object.values(editor.schemas[section]).flatMap(propertiesOf));
  return Object.keys(value).flatMap((key) => {
    // A key that the file had beside the same kind is a mistake for the user to see.
    const isAsWritten = key in written && written[kindKey] === value[kindKey];
    const title = key in used || key === kindKey || isAsWritten ? undefined : others.get(key)?.title;
    return title && fileValue(value[key]) !== undefined ? { key, title } : [];
  });
}

/** The entry that a draft stands for, with a name and a message where the form supplies them. */
export function entryOf(draft: Draft, editor: Editor): JsonObject {
  const { section } = draft;
  const task = taskOf(draft);
  const unused = unusedKeys(draft, editor).map(({ key }) => key);
  const value = without({ ...(fileValue(draft.value) as JsonObject | undefined) }, unused);
  if (section === "settings") return value;
  if (section === "hooks") return without(value, [value.type === "module" ? "command" : "path"]);
  const stem = task?.name?.(value) ?? asText(value[KINDS[section].key]);
  const message = value.message ?? task?.message?.(value);
  return {
    id: value.id ?? unusedName(stem, section, editor),
    ...value,
    ...(message !== undefined && { message }),
  };
}

function unusedName(words: string, section: Section, { state }: Editor): string {
  const parts = words.toLowerCase().match(/[\p{L}\p{N}]{1,30}/gu) ?? ["rule"];
  const stem = parts.slice(0, 6).join("-");
  const taken = new Set(state.entries.filter((each) => each.section === section).map(({ id }) => id));
  let name = stem;
  for (let n = 2; taken.has(name); n++) name = `${stem}-${n}`;
  return name;
}

export function titleOf(draft: Draft): string {
  if (draft.original && draft.section !== "hooks")
    return `Edit ${draft.original.id || "a rule with no name"}`;
  return taskOf(draft)?.title ?? (draft.section === "nudges" ? "New gate or nudge" : "New check on text");
}
