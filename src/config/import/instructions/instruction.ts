import type { ListName } from "../../../engine/config";
import type { JsonObject } from "../../../engine/json";

/** The part of a rule file that enforces one instruction. It is a valid rule file by itself. */
export interface Proposal extends Readonly<Record<ListName, readonly JsonObject[]>> {
  /** The first entry of each pack is among the entries too, where it records the pack's source. */
  readonly use: readonly string[];
}

export const NO_PROPOSAL: Proposal = { use: [], rules: [], nudges: [] };

/**
 * - `enforceable`: rules or gates enforce it, with no model.
 * - `judge`: a model could check it. Its rule is proposed switched off.
 * - `unenforceable`: it is an instruction, and nothing can check it.
 * - `description`: it tells the agent something, and asks for nothing.
 */
export type InstructionStatus = "enforceable" | "judge" | "unenforceable" | "description";

/** One sentence of an instruction file, and what can be done with it. */
export interface Instruction {
  /** Both count from 1. */
  readonly line: number;
  readonly endLine: number;
  /** The user's sentence on one line, after its list's lead-in if it needs that. */
  readonly text: string;
  /** What its entries have as `sourceHash`. */
  readonly hash: string;
  readonly status: InstructionStatus;
  readonly proposal: Proposal;
  /** A sentence on why it is not enforced, or on the part of it that is not. */
  readonly note?: string;
}

export function joinProposals(proposals: readonly Proposal[]): Proposal {
  const firstOfEachId = (list: ListName): JsonObject[] => {
    const byId = new Map<unknown, JsonObject>();
    for (const entry of proposals.flatMap((proposal) => proposal[list]))
      if (!byId.has(entry.id)) byId.set(entry.id, entry);
    return [...byId.values()];
  };
  return {
    use: [...new Set(proposals.flatMap(({ use }) => use))],
    rules: firstOfEachId("rules"),
    nudges: firstOfEachId("nudges"),
  };
}
