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
export interface Draft {
  readonly section: Section | "settings";
  /** As it was when the form opened. A new entry has none. */
  readonly original?: Layered & { readonly id?: string };
  readonly value: JsonObject;
}

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** A later layer's keys are left out, since the open file cannot change them. */
export function draftOf(section: Draft["section"], original: Layered): Draft {
  return { section, original, value: { ...original.beneath, ...original.own } };
}

export function newDraft({ lists }: EditorState, section: Section, value: JsonObject): Draft {
  if (section === "hooks") return { section, value };
  const stem = typeof value.id === "string" ? value.id.replace(/^.*\/|-\d+$/g, "") : SECTIONS[section].noun;
  const taken = new Set(lists[section].map(({ id }) => id));
  let n = value.id ? 2 : 1;
  while (taken.has(`${stem}-${n}`)) n++;
  const id = `${stem}-${n}`;
  // Named twice, so that the id comes first and still wins.
  return { section, value: Object.assign({ id }, value, { id }) };
}

export function schemaOf({ section, value }: Draft, { schemas }: Editor): JsonSchema | undefined {
  if (section === "settings") return schemas.settings;
  const kind = String(value[SECTIONS[section].kindKey]);
  return Object.hasOwn(schemas[section], kind) ? schemas[section][kind] : undefined;
}

/** What the open file must say for the layers to come to the draft: only what differs from those beneath. */
function ownPart(draft: Draft, editor: Editor): JsonObject {
  const { beneath = {}, own = {} } = draft.original ?? {};
  const properties = new Map(propertiesOf(schemaOf(draft, editor)));
  const entries = [...new Set([...Object.keys(own), ...Object.keys(draft.value)])].flatMap((key) => {
    const { default: fallback, type } = properties.get(key) ?? {};
    // A key of a lower layer cannot be removed, but it can be given its default.
    const cleared = key in beneath ? (fallback ?? (type === "boolean" ? false : undefined)) : undefined;
    const value = draft.value[key] ?? cleared;
    const isNeeded = key === "id" || !isSame(value, beneath[key]) || isSame(value, own[key]);
    return isNeeded && value !== undefined ? [[key, value] as const] : [];
  });
  return Object.fromEntries(entries);
}

/** The keys that the form has emptied, and that a lower layer fills again. */
export function stuckKeys(draft: Draft, editor: Editor): string[] {
  const own = ownPart(draft, editor);
  const { beneath = {} } = draft.original ?? {};
  return propertiesOf(schemaOf(draft, editor)).flatMap(([key, { title = key, default: fallback }]) =>
    key in beneath && draft.value[key] === undefined && !(key in own) && !isSame(fallback, beneath[key])
      ? title
      : [],
  );
}

/** Undefined when someone has changed or removed the entry since the form opened. */
export function changesFor(draft: Draft, editor: Editor): Change[] | undefined {
  const { section, original } = draft;
  if (!editor.state.parses) return undefined;
  const own = ownPart(draft, editor);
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

export function switched(section: Section, entry: ListedEntry, isOn: boolean): Draft {
  const draft = draftOf(section, entry);
  return { ...draft, value: { ...draft.value, enabled: isOn ? undefined : false } };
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
