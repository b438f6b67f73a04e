import type { ListName } from "../engine/config";
import type { JsonObject } from "../engine/json";
import type { Rule } from "../engine/rule";
import { quote } from "../engine/text/quote";
import type { Entry } from "./entry";
import { entriesById, isDefinition, mergedValue } from "./merge";
import { packWith } from "./packs/members";
import type { Problem } from "./problem";
import type { RuleFile } from "./rule-file";
import { type Settings, settingsSchema } from "./schema/rule";

// `entriesById` leaves out what a lock overrules. This file tells the user so, and guards the settings.

/** A warning for each entry that would change a locked one. */
export function overruledEntries(layers: readonly RuleFile[], list: ListName): Problem[] {
  const counted = entriesById(layers, list);
  return layers
    .flatMap((layer) => layer[list])
    .flatMap(({ id, entry }) => {
      const entries = counted.get(id) ?? [];
      const lock = entries.at(-1);
      if (!lock || entries.includes(entry)) return [];
      const [locked, changed] = [mergedValue(entries), mergedValue([...entries, entry])];
      const key = Object.keys(entry.value).find(
        (each) => JSON.stringify(locked[each]) !== JSON.stringify(changed[each]),
      );
      if (key === undefined || (key === "enabled" && locked.enabled === undefined && changed.enabled))
        return [];
      return lockWarning(
        entry,
        key,
        `The ${list.slice(0, -1)} ${quote(id)} is locked in ${lock.file}, so this change to it has no effect.`,
      );
    });
}

/** An error for each lock on an entry of a pack that is off: its author believes that the entry is enforced. */
export function locksOnNothing(written: ReadonlyMap<string, readonly Entry[]>, list: ListName): Problem[] {
  return [...written].flatMap(([id, entries]) => {
    const lock = entries.at(-1);
    if (lock?.value.locked !== true) return [];
    const value = mergedValue(entries);
    const pack = isDefinition(value, list) || value.enabled === false ? undefined : packWith(list, id);
    return pack
      ? lock.problem(["locked"], `This locks an entry of a pack that is off. Add ${quote(pack)} to "use".`)
      : [];
  });
}

/**
 * The settings of the `merged` layers, except those that would deliver a reply which a locked rule sends back.
 * `layers` are whole, also where a `root` has left their settings out.
 */
export function settingsUnderLocks(
  merged: readonly RuleFile[],
  layers: readonly RuleFile[],
  rules: readonly Rule[],
): { settings: Settings; problems: Problem[] } {
  const redrafting = new Set(
    rules.flatMap(({ id, locked, action }) => (locked && action === "redraft" ? id : [])),
  );
  let settings = settingsOf(merged);
  const problems: Problem[] = [];
  for (const locking of layers) {
    const lock = locking.rules.find(({ id, entry }) => entry.value.locked === true && redrafting.has(id));
    if (!lock || settings.whenExhausted === "block") continue;
    const meant = settingsOf(
      layers.filter((layer) => layer === locking || locking.buildsOn?.includes(layer.path)),
    );
    const restored: Partial<Settings> = {
      ...(meant.whenExhausted === "block" && { whenExhausted: "block" }),
      ...(settings.redrafts === 0 && meant.redrafts > 0 && { redrafts: meant.redrafts }),
    };
    settings = { ...settings, ...restored };
    for (const key of Object.keys(restored)) {
      const top = merged.findLast((layer) => key in layer.settings)?.top;
      const message = `The rule ${quote(lock.id)} is locked in ${locking.path}. This setting would let a reply break it, so it has no effect.`;
      if (top) problems.push(lockWarning(top, key, message));
    }
  }
  return { settings, problems };
}

function settingsOf(layers: readonly RuleFile[]): Settings {
  const written: JsonObject = Object.fromEntries(layers.flatMap((layer) => Object.entries(layer.settings)));
  return settingsSchema.parse(written);
}

function lockWarning(entry: Entry, key: string, message: string): Problem {
  return { ...entry.problem([key], message), severity: "warning" };
}
