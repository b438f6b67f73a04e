import type { ListName } from "../../engine/config";
import type { JsonObject } from "../../engine/json";
import { listOf } from "../../engine/shell/match";
import { setJsonValue } from "../jsonc/edit";
import { canEdit, Listing } from "../listing";
import { LIST_NAMES, RULE_FILE_VERSION } from "../schema/rule";
import type { Proposal } from "./instructions/instruction";

export const NEW_RULE_FILE = `{\n  "version": ${RULE_FILE_VERSION}\n}\n`;

/** What became of one entry, or of one pack. An entry is `updated` if its instruction was reworded. */
export interface EntryChange {
  readonly id: string;
  readonly change: "added" | "moved" | "updated" | "removed" | "switched on";
}

export interface Update {
  readonly text: string;
  readonly changes: readonly EntryChange[];
}

export interface UpdateOptions {
  /** The proposed entries are switched on, whatever the file or the proposal says. */
  readonly switchOn?: boolean;
  /** Whether an entry of the file has lost its instruction. It is then renewed if it is proposed, and else removed. */
  readonly isStale?: (entry: JsonObject) => boolean;
}

export function canUpdate(text: string): boolean {
  return ["use", ...LIST_NAMES].every((key) => canEdit(text, key));
}

/** The pack that an entry belongs to, if it is one that records a pack's source. */
export function packOf(entry: JsonObject): string | undefined {
  return (entry.check ?? entry.pattern) ? undefined : /^(.+)\//.exec(String(entry.id))?.[1];
}

export function packsIn({ top }: Listing): readonly string[] {
  return listOf(top.use as string[] | undefined);
}

/** Adds a proposal to a rule file's text. Comments, other entries and the user's edits to imported ones stay. */
export function withProposal(before: string, proposal: Proposal, options: UpdateOptions = {}): Update {
  const listing = new Listing(before);
  const lists = LIST_NAMES.map((list) => ({ list, ...updatedList(listing, list, proposal, options) }));
  const changes = lists.flatMap((each) => each.changes);
  const lostPacks = lists.flatMap(({ removed }) => removed.map(packOf));
  const hadPacks = packsIn(listing);
  const packs = [...new Set([...hadPacks, ...proposal.use])].filter(
    (pack) => proposal.use.includes(pack) || !lostPacks.includes(pack),
  );

  let text = packs.join() === hadPacks.join() ? before : setJsonValue(before, ["use"], packs);
  for (const { list, entries, changes: ofList } of lists)
    if (ofList.length > 0) text = setJsonValue(text, [list], entries);
  const unrecorded = packs.filter(
    (pack) => !hadPacks.includes(pack) && !changes.some(({ id }) => id.startsWith(`${pack}/`)),
  );
  return { text, changes: [...changes, ...unrecorded.map((id) => ({ id, change: "added" as const }))] };
}

function updatedList(
  listing: Listing,
  list: ListName,
  proposal: Proposal,
  { switchOn = false, isStale = () => false }: UpdateOptions,
): { entries: JsonObject[]; changes: EntryChange[]; removed: JsonObject[] } {
  const proposed = new Map(proposal[list].map((entry) => [entry.id, entry]));
  const [entries, removed, changes]: [JsonObject[], JsonObject[], EntryChange[]] = [[], [], []];
  const note = ({ id }: JsonObject, change: EntryChange["change"]): number =>
    changes.push({ id: String(id), change });
  const on = (entry: JsonObject): JsonObject =>
    Object.fromEntries(Object.entries(entry).filter(([key]) => key !== "enabled"));

  for (const { value: old } of listing.entries(list)) {
    const twin = proposed.get(old.id);
    proposed.delete(old.id);
    if (!twin && isStale(old) && !old.locked) {
      removed.push(old);
      note(old, "removed");
      continue;
    }
    const entry = twin ? renewed(old, twin, isStale(old)) : old;
    const isSwitchedOn = switchOn && twin !== undefined && old.enabled === false;
    if (isSwitchedOn || entry !== old)
      note(old, isSwitchedOn ? "switched on" : isStale(old) ? "updated" : "moved");
    entries.push(isSwitchedOn ? on(entry) : entry);
  }
  for (const entry of proposed.values()) {
    // A pack that the user chose earlier does not depend on the instruction.
    if (packsIn(listing).includes(packOf(entry) ?? "")) continue;
    entries.push(switchOn ? on(entry) : entry);
    note(entry, "added");
  }
  return { entries, changes, removed };
}

/** The file's entry with its instruction's present place and words. */
function renewed(old: JsonObject, proposed: JsonObject, isStale: boolean): JsonObject {
  const hasMoved = old.sourceHash === proposed.sourceHash && old.source !== proposed.source;
  const keys = isStale ? ["source", "sourceHash", "reason", "message"] : hasMoved ? ["source"] : [];
  const fresh = Object.entries(proposed).filter(([key, value]) => keys.includes(key) && value !== old[key]);
  return fresh.length > 0 ? { ...old, ...Object.fromEntries(fresh) } : old;
}
