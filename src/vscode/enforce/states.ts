import { dirname } from "node:path";
import { LIST_NAMES } from "../../config/schema/rule";
import { shortHash } from "../../engine/text/hash";
import type { InstructionFile } from "../../runtime/instructions/files";
import { type ListedInstruction, listInstructions } from "../../runtime/instructions/listing";
import { describeProposal } from "../../runtime/instructions/wording";
import { type LoadedRules, RuleStore } from "../../runtime/rules/rule-store";
import type { RowState } from "./messages";

/** An instruction with what the list and the marks in its file both say of it. */
export interface AssessedInstruction extends ListedInstruction {
  /** It is the same wherever the sentence stands, so a copy of CLAUDE.md named AGENTS.md adds no rows. */
  readonly key: string;
  readonly state: Exclude<RowState, "correction">;
  readonly effects: readonly string[];
}

const STATES = { enforceable: "ready", judge: "judge", unenforceable: "unenforceable" } as const;

/** Holds instructions against the rules that are in force. */
export class Assessor {
  private readonly store: RuleStore;
  /** The store gives the same object for as long as nothing has changed. */
  private readonly stamps = new WeakMap<LoadedRules, number>();
  private loads = 0;

  constructor(configDir: string) {
    this.store = new RuleStore(configDir);
  }

  /** The instructions of one file. `unsaved` is its text in an editor. */
  async assess(file: InstructionFile, unsaved?: string): Promise<AssessedInstruction[]> {
    const listed = await listInstructions(file, unsaved);
    const loaded = await this.rulesFor(file);
    const isInForce = inForceTest(loaded);
    return listed.flatMap((instruction): AssessedInstruction[] => {
      const { status, hash, proposal, hasChanged, isEnforced } = instruction;
      const effects = describeProposal(proposal);
      const known = {
        ...instruction,
        key: shortHash([file.ruleFile, hash, ...effects].join("\n"), 16),
        effects,
      };
      if (hasChanged)
        return [
          { ...known, state: "changed", effects: effects.length > 0 ? effects : ["Removes the old rule"] },
        ];
      if (isEnforced && isInForce(instruction)) return [{ ...known, state: "enforced" }];
      if (isEnforced) return [{ ...known, state: "inactive", note: whyInactive(loaded) }];
      return status === "description" ? [] : [{ ...known, state: STATES[status] }];
    });
  }

  /** It changes when the rules for a file do. */
  async stampOf(file: InstructionFile): Promise<number> {
    const loaded = await this.rulesFor(file);
    const stamp = this.stamps.get(loaded) ?? ++this.loads;
    this.stamps.set(loaded, stamp);
    return stamp;
  }

  private rulesFor({ ruleFile }: InstructionFile): Promise<LoadedRules> {
    return this.store.load(dirname(dirname(ruleFile)));
  }
}

/** An entry in a rule file is not always in force, so this looks at the merged rules. */
function inForceTest({ config }: LoadedRules): (instruction: ListedInstruction) => boolean {
  const entries = [...config.rules, ...config.nudges];
  const ids = new Set<unknown>(entries.map(({ id }) => id));
  const hashes = new Set(entries.map(({ sourceHash }) => sourceHash));
  return ({ hash, proposal }) => {
    const proposed = LIST_NAMES.flatMap((list) => proposal[list]);
    return hashes.has(hash) || (proposed.length > 0 && proposed.every(({ id }) => ids.has(id)));
  };
}

function whyInactive({ isTrusted }: LoadedRules): string {
  return isTrusted
    ? "Its rule has an error, or another rule file switches it off."
    : "Its rule waits until you trust this project's rule file.";
}
