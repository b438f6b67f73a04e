import { type Draft, proposalOf } from "../../config/import/instructions/draft";
import { joinProposals, type Proposal } from "../../config/import/instructions/instruction";
import { draftingPrompt, draftsInAnswer } from "../../config/import/instructions/model-drafts";
import type { ToolNames } from "../../engine/capabilities";
import { InputError } from "../../engine/limits";
import { quote } from "../../engine/text/quote";
import { faultOf } from "./examples";
import type { ListedInstruction } from "./listing";
import { sourceNameOf } from "./sources";

/** More would make an answer too long to be finished. */
const INSTRUCTIONS_PER_CALL = 60;
export const MOST_DRAFTED = 600;

/** Any sound entry lets these through. */
const HARMLESS = {
  nudge: ["ls", "git status", "git diff", "git log"].map((input) => ({ input, decision: "allow" })),
  rule: [{ input: "The file was saved.", decision: "allow" }],
};

/** What a model made of the instructions that no recogniser understood. */
export interface Drafting {
  readonly kept: ReadonlyMap<ListedInstruction, Proposal>;
  /** A line for each entry that was dropped, with the cause. */
  readonly dropped: readonly string[];
}

/** Keeps only entries that load, run nothing, pass their own examples and allow harmless calls. */
export async function draftEntries(
  instructions: readonly ListedInstruction[],
  ask: (prompt: string) => Promise<string>,
  tools: ToolNames,
): Promise<Drafting> {
  if (instructions.length > MOST_DRAFTED)
    throw new InputError(
      `A model drafts for at most ${MOST_DRAFTED} instructions, and there are ${instructions.length}. Name fewer files.`,
    );
  const [kept, dropped] = [new Map<ListedInstruction, Proposal>(), new Array<string>()];
  for (let start = 0; start < instructions.length; start += INSTRUCTIONS_PER_CALL) {
    const batch = labelled(instructions.slice(start, start + INSTRUCTIONS_PER_CALL));
    const answer = await ask(draftingPrompt(Array.from(batch, ([source, { text }]) => ({ source, text }))));
    const drafts = draftsInAnswer(answer);
    if (!drafts) dropped.push(`The answer holds no rule file: ${quote(answer)}`);

    for (const { source, draft, fault } of drafts ?? []) {
      const instruction = batch.get(source);
      if (!instruction) {
        dropped.push(`${quote(source)}: It names no instruction that the model was given.`);
        continue;
      }
      const provenance = { source: placeOf(instruction), sourceHash: instruction.hash };
      const proposal = proposalOf([draft], instruction.text, provenance);
      const cause = fault ?? (await faultOf(proposal, tools)) ?? (await harmOf(draft, tools));
      if (cause) dropped.push(`${provenance.source}: ${cause}`);
      else kept.set(instruction, joinProposals([kept.get(instruction) ?? [], proposal].flat()));
    }
  }
  return { kept, dropped };
}

const placeOf = ({ path, ruleFile, line }: ListedInstruction): string =>
  `${sourceNameOf(path, ruleFile)}:${line}`;

/** A line's second sentence is `file:line+`. */
function labelled(instructions: readonly ListedInstruction[]): Map<string, ListedInstruction> {
  const byLabel = new Map<string, ListedInstruction>();
  for (const instruction of instructions) {
    let label = placeOf(instruction);
    while (byLabel.has(label)) label += "+";
    byLabel.set(label, instruction);
  }
  return byLabel;
}

async function harmOf(draft: Draft, tools: ToolNames): Promise<string | undefined> {
  const probe: Draft =
    "rule" in draft
      ? {
          ...draft,
          rule: {
            ...draft.rule,
            examples: [draft.rule.on ?? "response"].flat().includes("response") ? HARMLESS.rule : [],
          },
        }
      : "nudge" in draft
        ? { ...draft, nudge: { ...draft.nudge, examples: HARMLESS.nudge } }
        : draft;
  const fault = await faultOf(proposalOf([probe], "A probe.", {}), tools);
  return fault && "It would stop harmless work too.";
}
