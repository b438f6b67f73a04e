import type {
  Change,
  EditorState,
  JsonObject,
  JsonSchema,
  Layered,
  ListedEntry,
  Section,
} from "../../messages";
import type { Editor } from "../editor";

/** How the page speaks of each list, and the key that chooses an entry's schema. */
export const SECTIONS = {
  rules: { noun: "rule", heading: "Rules", kindKey: "check", kindTitle: "Check" },
  nudges: { noun: "nudge", heading: "Nudges", kindKey: "pattern", kindTitle: "Pattern" },
  hooks: { noun: "handler", heading: "Handlers", kindKey: "event", kindTitle: "Event" },
} as const;

/** What is in a form, and not yet in the file. */
export interface UnsavedEntry {
  readonly section: Section | "settings";
  /** As it was when the form opened. A new entry has none. */
  readonly original?: Layered & { readonly id?: string };
  readonly value: JsonObject;
}

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** A later layer's keys are left out, since the open file cannot change them. */
export function unsavedEntryOf(section: UnsavedEntry["section"], original: Layered): UnsavedEntry {
  return { section, original, value: { ...original.beneath, ...original.own } };
}

export function newEntry({ lists }: EditorState, section: Section, value: JsonObject): UnsavedEntry {
  if (section === "hooks") return { section, value };
  const stem = typeof value.id === "string" ? value.id.replace(/^.*\/|-\d+$/g, "") : SECTIONS[section].noun;
  const taken = new Set(lists[section].map(({ id }) => id));
  let n = value.id ? 2 : 1;
  while (taken.has(`${stem}-${n}`)) n++;
  const id = `${stem}-${n}`;
  // Named twice, so that the id comes first and still wins.
  return { section, value: Object.assign({ id }, value, { id }) };
}

export function schemaOf({ section, value }: UnsavedEntry, { schemas }: Editor): JsonSchema | undefined {
  if (section === "settings") return schemas.settings;
  const kind = String(value[SECTIONS[section].kindKey]);
  return Object.hasOwn(schemas[section], kind) ? schemas[section][kind] : undefined;
}

/** What the open file must say for the layers to come to this entry: only what differs from those beneath. */
function ownPart(unsaved: UnsavedEntry, editor: Editor): JsonObject {
  const { beneath = {}, own = {} } = unsaved.original ?? {};
  const properties = new Map(propertiesOf(schemaOf(unsaved, editor)));
  const entries = [...new Set([...Object.keys(own), ...Object.keys(unsaved.value)])].flatMap((key) => {
    const { default: fallback, type } = properties.get(key) ?? {};
    // A key of a lower layer cannot be removed, but it can be given its default.
    const cleared = key in beneath ? (fallback ?? (type === "boolean" ? false : undefined)) : undefined;
    const value = unsaved.value[key] ?? cleared;
    const isNeeded = key === "id" || !isSame(value, beneath[key]) || isSame(value, own[key]);
    return isNeeded && value !== undefined ? [[key, value] as const] : [];
  });
  return Object.fromEntries(entries);
}

/** The keys that the form has emptied, and that a lower layer fills again. */
export function stuckKeys(unsaved: UnsavedEntry, editor: Editor): string[] {
  const own = ownPart(unsaved, editor);
  const { beneath = {} } = unsaved.original ?? {};
  return propertiesOf(schemaOf(unsaved, editor)).flatMap(([key, { title = key, default: fallback }]) =>
    key in beneath && unsaved.value[key] === undefined && !(key in own) && !isSame(fallback, beneath[key])
      ? title
      : [],
  );
}

/** Undefined when someone has changed or removed the entry since the form opened. */
export function changesFor(unsaved: UnsavedEntry, editor: Editor): Change[] | undefined {
  const { section, original } = unsaved;
  if (!editor.state.parses) return undefined;
  const own = ownPart(unsaved, editor);
  if (section === "settings")
    return settingChanges(original?.own ?? {}, own, editor.state.settings.own ?? {});

  const current =
    original &&
    editor.state.lists[section].find((each) => each.id === original.id && isSame(each.own, original.own));
  if (original && !current) return undefined;
  const { event, ...handler } = own;
  const [list, value] = section === "hooks" ? [[section, String(event)], handler] : [[section], own];
  const append: Change = { kind: "append", path: list, value };
  const addsNothing = current?.beneath !== undefined && Object.keys(own).length === 1;
  if (!current?.path) return addsNothing ? [] : [append];
  if (section === "hooks" && event !== current.own?.event)
    return [append, { kind: "set", path: current.path }];
  return [{ kind: "set", path: current.path, value: addsNothing ? undefined : value }];
}

function settingChanges(before: JsonObject, after: JsonObject, now: JsonObject): Change[] | undefined {
  const keys = Object.keys({ ...before, ...after }).filter((key) => !isSame(before[key], after[key]));
  return keys.every((key) => isSame(before[key], now[key]))
    ? keys.map((key) => ({ kind: "set", path: [key], value: after[key] }))
    : undefined;
}

export function switched(section: Section, entry: ListedEntry, isOn: boolean): UnsavedEntry {
  const unsaved = unsavedEntryOf(section, entry);
  return { ...unsaved, value: { ...unsaved.value, enabled: isOn ? undefined : false } };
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
