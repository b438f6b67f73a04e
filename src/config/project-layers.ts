import type { JsonObject } from "../engine/json";
import { entriesById, isDefinition, mergedValue } from "./merge";
import type { RuleFile } from "./rule-file";
import { LIST_NAMES } from "./schema/rule";
import { idsIn, type Privileged, withoutParts } from "./trust";

/** A project's files at one time, and what in them needs trust. */
export interface ProjectVersion {
  readonly layers: readonly RuleFile[];
  readonly parts: readonly Privileged[];
}

/**
 * The layers that apply while a change waits for trust: the version that was trusted, without its parts
 * that are `stopped`, and then what needs no trust in the current one.
 */
export function layersWhileWaiting(
  current: ProjectVersion,
  trusted: ProjectVersion,
  stopped: readonly Privileged[],
): RuleFile[] {
  const harmless = withoutParts(current.layers, [...current.parts, ...trusted.parts]);
  const replaced = LIST_NAMES.flatMap((list) =>
    [...idsIn(harmless, list)].map((id) => ({ entry: { list, id }, value: id })),
  );
  return [...withoutParts(trusted.layers, [...stopped, ...replaced]), ...harmless];
}

/** An entry with no check or pattern needs no trust, since it does nothing. So it must not merge into an inner project's. */
export function withoutLooseEntries(layers: readonly RuleFile[], parts: readonly Privileged[]): RuleFile[] {
  const loose = LIST_NAMES.flatMap((list) => {
    const trusted = new Set(parts.flatMap(({ entry }) => (entry?.list === list ? entry.id : [])));
    return [...entriesById(layers, list)]
      .filter(([id, entries]) => !trusted.has(id) && !isDefinition(mergedValue(entries), list))
      .map(([id]) => ({ entry: { list, id }, value: id }));
  });
  return withoutParts(layers, loose);
}

/** The ids of the gates that need no trust, unless the user has trusted them just as they are. */
export function untrustedGates(current: ProjectVersion, trusted: ProjectVersion): string[] {
  const harmless = entriesById(withoutParts(current.layers, [...current.parts, ...trusted.parts]), "nudges");
  const then = entriesById(trusted.layers, "nudges");
  const isSame = (a: JsonObject, b: JsonObject): boolean => JSON.stringify(a) === JSON.stringify(b);
  return [...harmless]
    .filter(([id, entries]) => !isSame(mergedValue(entries), mergedValue(then.get(id) ?? [])))
    .map(([id]) => id);
}
