import type { Entry } from "../../config/entry";
import { withPacks } from "../../config/layers";
import type { Listing, WrittenEntry } from "../../config/listing";
import { entriesById, isDefinition, mergedValue } from "../../config/merge";
import { packEntries, packWith } from "../../config/packs/members";
import { nudgeSentence, ruleSentence } from "../../config/sentences";
import { commandsOf } from "../../config/trust";
import type { Capabilities } from "../../engine/capabilities";
import type { ListName } from "../../engine/config";
import type { JsonObject } from "../../engine/json";
import { type Reach, reachOfNudge, reachOfRule, unreached } from "../../engine/reach";
import type { ListedEntry } from "../messages";
import { nameOfLayer, type Stack } from "./stack";

/** All that decides what an entry in the editor really does. */
export interface EntryContext {
  readonly stack: Stack;
  /** Of the open file. */
  readonly listing: Listing;
  readonly route?: Capabilities;
}

/** Why an entry does nothing. */
export const INACTIVE = {
  off: unreached("Switched off."),
  mistaken: unreached("It has a mistake."),
  unread: unreached("Claude Code does not read this file."),
  unsaved: unreached("Not saved yet."),
  waiting: unreached("Waiting for your trust."),
};
const AS_IT_WAS: Reach = {
  level: "partial",
  text: "It applies as it was, without the project's change, which waits for your trust.",
};

export const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export function sentenceOf(list: ListName, value: JsonObject): string {
  if (!isDefinition(value, list) && value.enabled === false)
    return "Switches off a rule that no file here has";
  return list === "rules" ? ruleSentence(value) : nudgeSentence(value);
}

/** The rules or the nudges of all layers: the open file's own in their order, then the others. */
export function listEntries(list: ListName, context: EntryContext): ListedEntry[] {
  const { stack, listing } = context;
  const byId = entriesById(stack.files, list);
  const reachOf = reachFinder(list, context);
  const names = new Map(stack.files.map((file) => [file.path, nameOfLayer(file, stack)]));
  const positions = new Map(stack.files.map(({ path }, i) => [path, i - stack.files.indexOf(stack.own)]));

  function listed(id: string, entries: readonly Entry[], written?: WrittenEntry): ListedEntry {
    const own = written?.value;
    const onSide = (sign: number): JsonObject | undefined => {
      const some = entries.filter(({ file }) => Math.sign(positions.get(file) ?? 0) === sign);
      return some.length > 0 ? mergedValue(some) : undefined;
    };
    const inLayers = entries.length > 0 ? mergedValue(entries) : (own ?? {});
    const idlePack = isDefinition(inLayers, list) ? undefined : packWith(list, id);
    const ofIdlePack = idlePack && packEntries(idlePack, list).find((each) => each.id === id);
    const onPack = (value?: JsonObject): JsonObject | undefined =>
      ofIdlePack ? mergedValues(ofIdlePack, value ?? {}) : value;
    const [beneath, value] = [onPack(onSide(-1)), onPack(inLayers) ?? {}];
    const lock = entries.findLast((entry) => entry.value.locked === true);
    return {
      ...{ section: list, id, path: written?.path, problems: written?.problems ?? [] },
      ...{ beneath, own, above: onSide(1), merged: beneath && own && mergedValues(beneath, own) },
      origins:
        entries.length > 0
          ? entries.map(({ file }) => names.get(file) ?? file)
          : [nameOfLayer(stack.own, stack)],
      sentence: sentenceOf(list, value),
      reach: idlePack
        ? unreached(`The pack ${idlePack} is off. Your change applies when it is on again.`)
        : reachOf(id, entries),
      isOn: value.enabled !== false,
      runsCommand: commandsOf(value).length > 0,
      lockedIn: lock && names.get(lock.file),
      isEditable: lock ? entries.some(({ file }) => file === stack.own.path) : (own ?? beneath) !== undefined,
    };
  }

  const ownIds = new Set<string>();
  const own = listing.entries(list).map((written) => {
    const id = typeof written.value.id === "string" ? written.value.id : "";
    // The second of two entries of one name is ignored.
    const entries = ownIds.has(id) ? [] : (byId.get(id) ?? []);
    ownIds.add(id);
    return listed(id, entries, written);
  });
  return [...own, ...[...byId].flatMap(([id, entries]) => (ownIds.has(id) ? [] : listed(id, entries)))];
}

const mergedValues = (...values: JsonObject[]): JsonObject => mergedValue(values.map((value) => ({ value })));

/** Gives what the entries of one id can do in a session, or why they do nothing. */
function reachFinder(
  list: ListName,
  { stack, route }: EntryContext,
): (id: string, entries: readonly Entry[]) => Reach {
  const { saved, whole, isRead, own } = stack;
  const reaches = new Map(
    list === "rules"
      ? whole.rules.map((rule) => [rule.id, reachOfRule(rule, route)])
      : whole.nudges.map((nudge) => [nudge.id, reachOfNudge(nudge, route)]),
  );
  const onDisk = entriesById(withPacks(saved.files), list);
  const inForce = entriesById(withPacks(saved.layersInForce), list);
  const live = new Set(saved.config[list].map(({ id }) => id));

  return (id, entries) => {
    if (entries.length === 0) return INACTIVE.mistaken;
    const value = mergedValue(entries);
    if (isRead && own.parses && !isSame(value, mergedValue(onDisk.get(id) ?? []))) return INACTIVE.unsaved;
    const waits = isRead && !saved.isTrusted && !isSame(value, mergedValue(inForce.get(id) ?? []));
    if (waits && live.has(id)) return AS_IT_WAS;
    const reach = reaches.get(id);
    if (!reach) return value.enabled === false ? INACTIVE.off : INACTIVE.mistaken;
    return !isRead ? INACTIVE.unread : waits ? INACTIVE.waiting : reach;
  };
}
