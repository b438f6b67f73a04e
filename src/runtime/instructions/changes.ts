import { instructionsIn } from "../../config/import/instructions";
import type { Instruction } from "../../config/import/instructions/instruction";
import { Listing } from "../../config/listing";
import { LIST_NAMES } from "../../config/schema/rule";
import type { ListName } from "../../engine/config";
import type { JsonObject } from "../../engine/json";
import { LIMITS } from "../../engine/limits";
import { oneLine, quote } from "../../engine/text/quote";
import { readIfText } from "../text-input";
import { sourceOf } from "./sources";

/** An imported entry whose instruction is no longer in its file. */
export interface ChangedInstruction {
  readonly list: ListName;
  readonly id: string;
  /** The instruction file, and the line that the instruction had. */
  readonly path: string;
  readonly line: number;
  /** A sentence for the user, with what to do. */
  readonly message: string;
}

/** The entries of a rule file whose instruction was reworded or removed. One that has only moved is not among them. */
export async function changedInstructions(ruleFile: string, text: string): Promise<ChangedInstruction[]> {
  const listing = new Listing(text);
  const files = new Map<string, Instruction[] | undefined>();
  const changed: ChangedInstruction[] = [];
  for (const list of LIST_NAMES) {
    for (const { value: entry } of listing.entries(list)) {
      const source = sourceOf(entry, ruleFile);
      if (!source || entry.enabled === false) continue;
      if (!files.has(source.path)) files.set(source.path, await instructionsAt(source.path));
      const instructions = files.get(source.path);
      if (instructions?.some(({ hash }) => hash === entry.sourceHash)) continue;
      const id = String(entry.id);
      const message = instructions
        ? `The instruction at ${oneLine(String(entry.source))} has changed since ${quote(id)} was made from it. Import the file again to update the rule.`
        : `${quote(id)} was made from ${oneLine(String(entry.source))}, which cannot be read now. Remove the entry, or its "source".`;
      changed.push({ list, id, ...source, message });
    }
  }
  return changed;
}

/** Tells the entries that were made from one of these files, by an instruction that it no longer has. */
export function isStaleAmong(
  paths: readonly string[],
  instructions: readonly (Instruction & { readonly path: string })[],
  ruleFile: string,
): (entry: JsonObject) => boolean {
  const present = new Set(instructions.map(({ path, hash }) => `${hash} ${path}`));
  return (entry) => {
    const { path = "" } = sourceOf(entry, ruleFile) ?? {};
    return paths.includes(path) && !present.has(`${String(entry.sourceHash)} ${path}`);
  };
}

async function instructionsAt(path: string): Promise<Instruction[] | undefined> {
  const text = await readIfText(path);
  return text === undefined || text.length > LIMITS.instructionFile ? undefined : instructionsIn(text);
}
