import { mkdir } from "node:fs/promises";
import { dirname } from "pathe";
import writeFileAtomic from "write-file-atomic";
import { joinProposals, type Proposal } from "../../config/import/instructions/instruction";
import {
  canUpdate,
  type EntryChange,
  type UpdateOptions,
  withProposal,
} from "../../config/import/rule-file-update";
import type { JsonObject } from "../../engine/json";
import { InputError } from "../../engine/limits";
import { type LoadedRules, RuleStore } from "../rules/rule-store";
import { giveTrust } from "../rules/trust-request";
import { type ListedInstruction, listInstructions, readRuleFileText } from "./listing";
import { sourceOf } from "./sources";

/** What a save did to one rule file. */
export interface SavedRules {
  readonly ruleFile: string;
  readonly changes: readonly EntryChange[];
  /** The project had other parts that waited for trust, so the new rules wait with them. */
  readonly needsTrust: boolean;
}

/** Switches on the instructions that the user has seen and chosen, each in its own rule file. */
export async function enforceInstructions(
  configDir: string,
  chosen: readonly ListedInstruction[],
): Promise<SavedRules[]> {
  const saved: SavedRules[] = [];
  for (const ruleFile of new Set(chosen.map((each) => each.ruleFile))) {
    const own = chosen.filter((each) => each.ruleFile === ruleFile);
    const hashes = new Set<unknown>();
    for (const path of new Set(own.filter(({ hasChanged }) => hasChanged).map((each) => each.path)))
      for (const { hash } of await listInstructions({ path, ruleFile })) hashes.add(hash);
    // The rule of a changed instruction gives way to its new one.
    const isStale = (entry: JsonObject): boolean => {
      const { path, line } = sourceOf(entry, ruleFile) ?? {};
      return (
        !hashes.has(entry.sourceHash) &&
        own.some((each) => each.hasChanged && each.path === path && each.line === line)
      );
    };
    saved.push(
      await saveProposal(configDir, ruleFile, joinProposals(own.map(({ proposal }) => proposal)), isStale),
    );
  }
  return saved;
}

/** Saves entries that the user has seen and agreed to. They need no second approval, unless something else was waiting. */
export async function saveProposal(
  configDir: string,
  ruleFile: string,
  proposal: Proposal,
  isStale?: UpdateOptions["isStale"],
): Promise<SavedRules> {
  const load = (): Promise<LoadedRules> => new RuleStore(configDir).load(dirname(dirname(ruleFile)));
  const wasWaiting = !(await load()).isTrusted;
  const changes = await updateRuleFile(ruleFile, proposal, { switchOn: true, isStale });
  const loaded = await load();
  const isWaiting = !loaded.isTrusted;
  if (isWaiting && !wasWaiting) await giveTrust(configDir, loaded);
  return { ruleFile, changes, needsTrust: isWaiting && wasWaiting };
}

/** Writes the file only if something changes. */
export async function updateRuleFile(
  ruleFile: string,
  proposal: Proposal,
  options: UpdateOptions,
): Promise<readonly EntryChange[]> {
  const before = await readRuleFileText(ruleFile);
  if (!canUpdate(before))
    throw new InputError(`${ruleFile} is not a valid rule file, and was left as it is.`);
  const { text, changes } = withProposal(before, proposal, options);
  if (text !== before) {
    await mkdir(dirname(ruleFile), { recursive: true });
    await writeFileAtomic(ruleFile, text);
  }
  return changes;
}
