import { isJsonObject } from "../engine/json";

/** A rule's `words` with its `wordChanges` made. Values of the wrong shape are left for the schema to report. */
export function withWordChanges(words: unknown, changes: unknown): unknown {
  if (!isJsonObject(changes)) return words;
  const pairs = Object.entries(changes);
  if (Array.isArray(words)) {
    const kept = (words as unknown[]).filter((term) => !Object.hasOwn(changes, String(term)));
    return [...kept, ...pairs.filter(([, change]) => change !== null).map(([term]) => term)];
  }
  if (!isJsonObject(words)) return words;
  const replacements = pairs.filter(([, change]) => typeof change === "string");
  const all = Object.entries({ ...words, ...Object.fromEntries(replacements) });
  return Object.fromEntries(all.filter(([term]) => changes[term] !== null));
}
