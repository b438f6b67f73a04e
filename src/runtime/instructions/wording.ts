import type { Instruction, Proposal } from "../../config/import/instructions/instruction";
import { packOf } from "../../config/import/rule-file-update";
import { packDescription } from "../../config/packs";
import { nudgeSentence, ruleSentence } from "../../config/sentences";
import { counted } from "../../engine/text/counted";

export const JUDGE_COST =
  "Judges share one call of a small model for each reply: up to 7,000 tokens beside the reply itself, and a few seconds.";

/** What a proposal does, as one sentence for each pack and entry, without a full stop. */
export function describeProposal({ use, rules, nudges }: Proposal): string[] {
  return [
    ...use.map((pack) => `${packDescription(pack).replace(/\.$/, "")} (the pack ${pack})`),
    ...rules.filter((rule) => !packOf(rule)).map((rule) => ruleSentence(rule)),
    ...nudges.filter((nudge) => !packOf(nudge)).map((nudge) => nudgeSentence(nudge)),
  ];
}

/** "Your CLAUDE.md has 31 instructions. Copydesk can enforce 19." `names` are those of the files. */
export function headline(names: readonly string[], instructions: readonly Instruction[]): string {
  const all = instructions.filter(({ status }) => status !== "description");
  const enforceable = all.filter(({ status }) => status === "enforceable").length;
  const [name, other] = new Set(names);
  const subject = other ? `Your ${names.length} instruction files have` : `Your ${name ?? "file"} has`;
  return `${subject} ${counted(all.length, "instruction")}. Copydesk can enforce ${enforceable || "none"}.`;
}
