import { Listing } from "../../../config/listing";
import type { Problem } from "../../../config/problem";
import { formSchemas } from "../../../config/schema/json-schema";
import { isJsonObject } from "../../../engine/json";
import { once } from "../../../engine/once";
import { type Preview, type PreviewRequest, SECTIONS } from "../../messages";

/** A problem's advice is about JSON text. In a field, nobody types quotes, brackets or doubled backslashes. */
const REWORDINGS: readonly (readonly [RegExp, string])[] = [
  [/, without quotes| in double quotes| in \[ \]| in \{ \}/g, ""],
  [/put \\\\ before it/, "put \\ before it"],
  [/Write "flags": "i" in place of \(\?i\)/, 'Remove (?i), and write i in "flags" or tick "ignoreCase"'],
  [/Write "words" as a map, such as \{.*\}/, "Give each word a replacement"],
  [/Add "event": ("\w+")/, 'Set "event" to $1'],
  [/Add "on": "file" or "commit"/, 'Tick file or commit under "on"'],
  [/is missing\. Add it\./, "is empty. Fill it in."],
  [/Remove the key\./, "Clear it."],
];

/** The problems of what the form edits. `text` is the file with the form's changes. */
export function formProblems(
  text: string,
  problems: readonly Problem[],
  request: PreviewRequest,
): Preview["problems"] {
  const { section } = request.edited ?? {};
  if (!section || problems.length === 0) return [];
  return problemsOfEdited(new Listing(text, problems), problems, request).map(({ severity, message }) => {
    const reworded = REWORDINGS.reduce((each, [pattern, words]) => each.replace(pattern, words), message);
    // What follows these words is the user's own value, and no key.
    const keys = /(?<!named |runs |cannot be |mean |key |check |pattern )"(\w+)"/g;
    return {
      severity,
      message: reworded.replace(
        keys,
        (written, key: string) => `"${titles()[section].get(key) ?? written.slice(1, -1)}"`,
      ),
    };
  });
}

function problemsOfEdited(
  listing: Listing,
  problems: readonly Problem[],
  { edited, changes: [change] }: PreviewRequest,
): readonly Problem[] {
  if (!edited || !change) return [];
  if (edited.section === "settings") {
    const ofEntries = new Set(
      SECTIONS.flatMap((section) => listing.entries(section).flatMap((entry) => entry.problems)),
    );
    return problems.filter((problem) => !ofEntries.has(problem));
  }
  if (change.kind === "set" && change.value === undefined) return [];
  const entries = listing.entries(edited.section);
  const entry = entries.findLast(({ path }) => change.path.every((step, i) => step === path[i]));
  // A new name that a later entry has already is reported on that one.
  const twins = entries.filter(({ value }) => edited.id !== undefined && value.id === edited.id);
  return [...new Set([entry ?? [], twins].flat().flatMap((each) => each.problems))];
}

/** For each form, the title of each key. */
const titles = once(() => {
  const { rules, nudges, hooks, settings } = formSchemas();
  const of = (...schemas: unknown[]): Map<string, string> => new Map(schemas.flatMap(titlesIn));
  return {
    rules: of(...Object.values(rules)),
    nudges: of(...Object.values(nudges)),
    hooks: of(...Object.values(hooks)),
    settings: of(settings),
  };
});

function titlesIn(schema: unknown): [key: string, title: string][] {
  const properties = isJsonObject(schema) && isJsonObject(schema.properties) ? schema.properties : {};
  return Object.entries(properties).flatMap(([key, property]): [string, string][] =>
    isJsonObject(property) && typeof property.title === "string"
      ? [...titlesIn(property), [key, property.title]]
      : [],
  );
}
