import type { ListName } from "../engine/config";
import type { JsonObject } from "../engine/json";
import type { Entry } from "./entry";
import { isError, type Problem } from "./problem";
import type { RuleFile } from "./rule-file";
import { withWordChanges } from "./word-changes";

/** What the entries of one id come to, and what is wrong with them. */
export interface Validated<T> {
  /** Absent when the entries make nothing valid, or switch it off. */
  readonly result?: T;
  readonly problems: Problem[];
}

/** Each id's entries that count, in the order of the layers. If one is locked, it is the last. */
export function entriesById(layers: readonly RuleFile[], list: ListName): Map<string, Entry[]> {
  const byId = new Map<string, Entry[]>();
  for (const layer of layers) {
    for (const { id, entry } of layer[list]) {
      const earlier = byId.get(id) ?? [];
      if (earlier.at(-1)?.value.locked === true) continue;
      byId.set(
        id,
        entry.value.locked === true ? lockedEntries(earlier, entry, layer, list) : [...earlier, entry],
      );
    }
  }
  return byId;
}

/**
 * A locked entry is made from the packs and from the files that its own file extends. Any other file could
 * weaken it from beneath, by a key that it leaves out. They count only if the entry is incomplete without them.
 */
function lockedEntries(
  earlier: readonly Entry[],
  lock: Entry,
  { buildsOn = [] }: RuleFile,
  list: ListName,
): Entry[] {
  const own = [...earlier.filter(({ origin, file }) => origin === "pack" || buildsOn.includes(file)), lock];
  return own.some(({ value }) => isDefinition(value, list)) ? own : [...earlier, lock];
}

/** Whether an entry says what kind it is. Any other only changes an entry of an earlier layer. */
export function isDefinition(value: JsonObject, list: ListName): boolean {
  return (list === "rules" ? "check" : "pattern") in value;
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
): Validated<T> & { readonly entries: readonly Entry[] } {
  const keyProblems = entries.flatMap((entry, i) => unknownKeys(entry, mergedValue(entries.slice(0, i + 1))));
  const whole = validate(entries);
  let [outcome, used] = [whole, entries];
  while (used.length > 1 && outcome.problems.some(isError)) {
    used = used.slice(0, -1);
    outcome = validate(used);
  }
  return { result: outcome.result, entries: used, problems: [...keyProblems, ...whole.problems] };
}
