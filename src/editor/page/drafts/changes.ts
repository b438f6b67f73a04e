import {
  type Change,
  isJsonObject,
  type JsonObject,
  type Layered,
  type ListedEntry,
  type Section,
} from "../../messages";
import type { Editor } from "../editor";
import { type Draft, draftOf, entryOf, propertiesOf, schemaOf, taskOf } from "./draft";
import { isSame, without } from "./values";

// What saving a draft does to the open file.

/** What the open file must say for the layers to come to this entry: only what differs from those beneath. */
function ownPart(draft: Draft, editor: Editor): JsonObject {
  const { beneath = {}, own = {} } = draft.original ?? {};
  const entry = withWordChanges(entryOf(draft, editor), draft.original);
  const properties = new Map(propertiesOf(schemaOf(draft, editor)));
  for (const { path, schema } of taskOf(draft)?.fields ?? [])
    if (schema.default !== undefined) properties.set(path.join(), schema);
  const entries = [...new Set([...Object.keys(own), ...Object.keys(entry), ...Object.keys(beneath)])].flatMap(
    (key) => {
      const { default: fallback, type } = properties.get(key) ?? {};
      // A key of a lower layer cannot be removed, but it can be given its default.
      const cleared = key in beneath ? (fallback ?? (type === "boolean" ? false : undefined)) : undefined;
      const value = entry[key] ?? cleared;
      const isNeeded =
        key === "id" || key === "wordChanges" || !isSame(value, beneath[key]) || isSame(value, own[key]);
      return isNeeded && value !== undefined ? [[key, value] as const] : [];
    },
  );
  return Object.fromEntries(entries);
}

/** Names only the terms that differ from a lower layer's, so that this file goes on getting the others from there. */
function withWordChanges(entry: JsonObject, { beneath, own }: Partial<Layered> = {}): JsonObject {
  const [before, after] = [termsOf(beneath?.words), termsOf(entry.words)];
  if (
    !before ||
    !after ||
    own?.words !== undefined ||
    Array.isArray(beneath?.words) !== Array.isArray(entry.words)
  )
    return entry;
  const changes = [
    ...[...after].filter(([term, each]) => before.get(term) !== each),
    ...[...before.keys()].filter((term) => !after.has(term)).map((term) => [term, null] as const),
  ];
  const wordChanges = changes.length > 0 ? Object.fromEntries(changes) : undefined;
  return { ...entry, words: beneath?.words, wordChanges };
}

function termsOf(words: unknown): Map<string, unknown> | undefined {
  if (Array.isArray(words)) return new Map(words.map((term) => [String(term), true]));
  return isJsonObject(words) ? new Map(Object.entries(words)) : undefined;
}

/** The titles of the fields that the form has emptied, and that a lower layer fills again. */
export function stuckFields(draft: Draft, editor: Editor): string[] {
  const { beneath } = draft.original ?? {};
  if (!beneath) return [];
  const [entry, own] = [entryOf(draft, editor), ownPart(draft, editor)];
  return propertiesOf(schemaOf(draft, editor)).flatMap(([key, { title = key, default: fallback }]) =>
    key in beneath &&
    key !== "wordChanges" &&
    entry[key] === undefined &&
    !(key in own) &&
    !isSame(fallback, beneath[key])
      ? title
      : [],
  );
}

/** The entry as it is now, unless someone has changed or removed it since it was read. */
export function findUnchanged(
  section: Section,
  { id, own }: NonNullable<Draft["original"]>,
  { state }: Editor,
): ListedEntry | undefined {
  return state.entries.find((each) => each.section === section && each.id === id && isSame(each.own, own));
}

/** Undefined when someone has changed or removed the entry since the form opened. */
export function changesFor(draft: Draft, editor: Editor): Change[] | undefined {
  const { section, original } = draft;
  if (!editor.state.parses) return undefined;
  const own = ownPart(draft, editor);
  if (section === "settings")
    return settingChanges(original?.own ?? {}, own, editor.state.settings.own ?? {});

  const current = original && findUnchanged(section, original, editor);
  if (original && !current) return undefined;
  const [list, value] =
    section === "hooks" ? [[section, String(own.event)], without(own, ["event"])] : [[section], own];
  const append: Change = { kind: "append", path: list, value };
  const addsNothing = current?.beneath !== undefined && Object.keys(own).length === 1;
  if (!current?.path) return addsNothing ? [] : [append];
  if (section === "hooks" && own.event !== current.own?.event)
    return [append, { kind: "set", path: current.path }];
  return [{ kind: "set", path: current.path, value: addsNothing ? undefined : value }];
}

function settingChanges(before: JsonObject, after: JsonObject, now: JsonObject): Change[] | undefined {
  const keys = Object.keys({ ...before, ...after }).filter((key) => !isSame(before[key], after[key]));
  return keys.every((key) => isSame(before[key], now[key]))
    ? keys.map((key) => ({ kind: "set", path: [key], value: after[key] }))
    : undefined;
}

/** The draft as a change to the file as it is now. If its entry is gone, it becomes a new one. */
export function rebased(draft: Draft, { state }: Editor): Draft {
  const { section, original } = draft;
  const isIt = (each: ListedEntry): boolean =>
    each.section === section && each.id === original?.id && each.isEditable;
  return { ...draft, original: section === "settings" ? state.settings : state.entries.find(isIt) };
}

export function switchChanges(entry: ListedEntry, isOn: boolean, editor: Editor): Change[] | undefined {
  const { path, beneath } = findUnchanged(entry.section, entry, editor) ?? {};
  const enabled = isOn ? undefined : false;
  if (path && !beneath) return [{ kind: "set", path: [...path, "enabled"], value: enabled }];
  const draft = draftOf(entry);
  return changesFor({ ...draft, value: { ...draft.value, enabled } }, editor);
}
