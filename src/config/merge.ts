import type { ListName } from "../engine/config";
import type { JsonObject } from "../engine/json";
import type { Entry } from "./entry";
import type { Problem } from "./problem";
import type { RuleFile } from "./rule-file";
import { withWordChanges } from "./word-changes";

/** What the entries of one id come to, and what is wrong with them. */
export interface Validated<T> {
  /** Absent when the entries make nothing valid, or switch it off. */
  readonly result?: T;
  readonly problems: Problem[];
}

/** Each id's entries, in the order of the layers. */
export function entriesById(layers: readonly RuleFile[], list: ListName): Map<string, Entry[]> {
  const byId = new Map<string, Entry[]>();
  for (const { id, entry } of layers.flatMap((layer) => layer[list]))
    byId.set(id, [...(byId.get(id) ?? []), entry]);
  return byId;
}

/** Each key takes its last value. `words` has every `wordChanges` made that came with it or after it. */
export function mergedValue(entries: readonly Pick<Entry, "value">[]): JsonObject {
  let merged: Record<string, unknown> = {};
  for (const { value } of entries) {
    if ("words" in value) delete merged.wordChanges;
    merged = { ...merged, ...value };
    if ("words" in merged) merged.words = withWordChanges(merged.words, value.wordChanges);
  }
  return merged;
}

/** The entry that has the last word on a key. */
export function authorOf(entries: readonly Entry[], key: unknown): Entry {
  return entries.findLast((entry) => String(key) in entry.value) ?? (entries.at(-1) as Entry);
}

/** Makes one thing of the entries that share an id. A mistake in a later one leaves the earlier ones in force. */
export function merge<T>(
  entries: readonly Entry[],
  validate: (entries: readonly Entry[]) => Validated<T>,
  unknownKeys: (entry: Entry, merged: JsonObject) => Problem[],
): Validated<T> {
  const keyProblems = entries.flatMap((entry, i) => unknownKeys(entry, mergedValue(entries.slice(0, i + 1))));
  const whole = validate(entries);
  let outcome = whole;
  for (let n = entries.length - 1; n > 0 && outcome.problems.length > 0; n--)
    outcome = validate(entries.slice(0, n));
  return { result: outcome.result, problems: [...keyProblems, ...whole.problems] };
}
