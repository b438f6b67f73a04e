import type { JsonObject } from "../engine/json";
import { entriesById, isDefinition, mergedValue } from "./merge";
import type { RuleFile } from "./rule-file";
import { LIST_NAMES } from "./schema/rule";
import { nameOfPart, type Privileged, withoutParts } from "./trust";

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
    harmless.flatMap((layer) => layer[list].map(({ id }) => ({ entry: { list, id } }))),
  );
  return [...withoutParts(trusted.layers, [...stopped, ...replaced]), ...harmless];
}

/**
 * An outer project's layers, without the entries that need no trust where they stand, but would put their words
 * into an entry of the `inner` layers: those with no check or pattern, and gates that become something else.
 */
export function withoutLooseEntries(
  layers: readonly RuleFile[],
  current: ProjectVersion,
  trusted: ProjectVersion,
  inner: readonly RuleFile[],
): RuleFile[] {
  const covered = new Set([...current.parts, ...trusted.parts].map(nameOfPart));
  const incomplete = LIST_NAMES.flatMap((list) =>
    [...entriesById(layers, list)]
      .filter(
        ([id, entries]) =>
          !covered.has(nameOfPart({ entry: { list, id } })) && !isDefinition(mergedValue(entries), list),
      )
      .map(([id]) => ({ entry: { list, id } })),
  );
  const innerNudges = entriesById(inner, "nudges");
  const converted = untrustedGates(current, trusted)
    .filter((id) => innerNudges.get(id)?.some(({ value }) => (value.pattern ?? "gate") !== "gate"))
    .map((id) => ({ entry: { list: "nudges", id } as const }));
  return withoutParts(layers, [...incomplete, ...converted]);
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
