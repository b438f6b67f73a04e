import { existsSync } from "node:fs";
import { instructionsIn } from "../../config/import/instructions";
import type { Instruction } from "../../config/import/instructions/instruction";
import { NEW_RULE_FILE, packOf, packsIn } from "../../config/import/rule-file-update";
import { Listing } from "../../config/listing";
import { LIST_NAMES } from "../../config/schema/rule";
import type { JsonObject } from "../../engine/json";
import { LIMITS, tooLarge } from "../../engine/limits";
import { readTextFile } from "../text-input";
import type { InstructionFile } from "./files";
import { sourceNameOf, sourceOf } from "./sources";

/** An instruction, held against its rule file. */
export interface ListedInstruction extends Instruction, InstructionFile {
  /** The rule file enforces it already. */
  readonly isEnforced: boolean;
  /** The rule file has an entry that was made from it, on or off. */
  readonly isSaved?: boolean;
  /** No recogniser understands it, and the rule file has an entry for it that is no judge. */
  readonly isDrafted?: boolean;
  /** An entry was made from this line, which has changed since. */
  readonly hasChanged: boolean;
}

export function readRuleFileText(path: string): Promise<string> {
  return existsSync(path) ? readTextFile(path, LIMITS.ruleFile) : Promise.resolve(NEW_RULE_FILE);
}

/** Every sentence of a file. `unsaved` is its text in an editor. It throws an `InputError` for a file that cannot be read. */
export async function listInstructions(
  file: InstructionFile,
  unsaved?: string,
  ruleFileText?: string,
): Promise<ListedInstruction[]> {
  const text = unsaved ?? (await readTextFile(file.path, LIMITS.instructionFile));
  if (text.length > LIMITS.instructionFile) throw tooLarge(file.path, LIMITS.instructionFile);
  const instructions = instructionsIn(text, sourceNameOf(file.path, file.ruleFile));
  const listing = new Listing(ruleFileText ?? (await readRuleFileText(file.ruleFile)));
  const entries = LIST_NAMES.flatMap((list) => listing.entries(list)).map(({ value }) => value);
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const hashes = new Set<unknown>(instructions.map(({ hash }) => hash));

  const active = entries.filter(({ enabled }) => enabled !== false);
  const enforcedHashes = new Set(active.map(({ sourceHash }) => sourceHash));
  const savedHashes = new Set(entries.map(({ sourceHash }) => sourceHash));
  const draftedHashes = new Set(
    entries.flatMap(({ check, sourceHash }) => (check === "judge" ? [] : sourceHash)),
  );
  const changedLines = new Set(
    active
      .filter(({ sourceHash }) => !hashes.has(sourceHash))
      .map((entry) => sourceOf(entry, file.ruleFile))
      .flatMap((source) => (source?.path === file.path ? source.line : [])),
  );
  const isOn = (proposed: JsonObject): boolean => {
    const [saved, pack] = [byId.get(proposed.id), packOf(proposed)];
    return saved?.enabled !== false && (pack ? packsIn(listing).includes(pack) : saved !== undefined);
  };
  return instructions.map((instruction) => {
    const proposed = LIST_NAMES.flatMap((list) => instruction.proposal[list]);
    const isActive = enforcedHashes.has(instruction.hash);
    const isEnforced = isActive || (proposed.length > 0 && proposed.every(isOn));
    return {
      ...instruction,
      ...file,
      isEnforced,
      isSaved: savedHashes.has(instruction.hash),
      isDrafted: instruction.status !== "enforceable" && draftedHashes.has(instruction.hash),
      hasChanged: !isActive && changedLines.has(instruction.line),
    };
  });
}
