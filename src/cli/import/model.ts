import { askClaudeCode } from "../../agents/claude/ask";
import { CLAUDE_TOOL_NAMES } from "../../agents/claude/capabilities";
import type { Proposal } from "../../config/import/instructions/instruction";
import { nudgeSentence, ruleSentence } from "../../config/sentences";
import { InputError } from "../../engine/limits";
import { counted } from "../../engine/text/counted";
import { oneLine } from "../../engine/text/quote";
import { draftEntries } from "../../runtime/instructions/drafting";
import type { ListedInstruction } from "../../runtime/instructions/listing";
import { askUser, isYes } from "../question";
import { tell } from "../terminal";
import { placeOf } from "./account";

/** Has Claude Code draft entries, and shows each. One that is to be saved stays off unless the user says yes to it. */
export async function draftWithModel(
  instructions: readonly ListedInstruction[],
  { client, willSave }: { client: string; willSave: boolean },
): Promise<Map<ListedInstruction, Proposal>> {
  const approved = new Map<ListedInstruction, Proposal>();
  if (instructions.length === 0) return approved;
  tell(`\nAsking Claude Code to draft entries for ${counted(instructions.length, "instruction")}…`);
  const { kept, dropped } = await draftEntries(
    instructions,
    (prompt) => askClaudeCode(client, prompt).catch(withAdvice),
    CLAUDE_TOOL_NAMES,
  );
  for (const line of dropped) tell(oneLine(`A draft was dropped. ${line}`));

  for (const [instruction, proposal] of kept) {
    tell(`${placeOf(instruction)}: drafted: ${oneLine(instruction.text)}`);
    // In full, and not by example as for the built-in recognisers, since nobody has checked these patterns.
    for (const sentence of [...proposal.rules.map(ruleSentence), ...proposal.nudges.map(nudgeSentence)])
      tell(`    ${oneLine(sentence)}.`);
    const isOn = !willSave || isYes(await askUser("    Turn it on? [y/N]"));
    if (!isOn) tell('    It is saved switched off. To turn it on, remove its "enabled": false.');
    approved.set(instruction, isOn ? proposal : switchedOff(proposal));
  }
  if (kept.size === 0) tell("The model drafted nothing that could be kept.");
  return approved;
}

function withAdvice(error: unknown): never {
  if (!(error instanceof InputError)) throw error;
  throw new InputError(
    `${error.message} Nothing was imported. --client names the program that starts Claude Code.`,
  );
}

function switchedOff({ use, rules, nudges }: Proposal): Proposal {
  const off = (entries: Proposal["rules"]): Proposal["rules"] =>
    entries.map(({ id, ...keys }) => ({ id, enabled: false, ...keys }));
  return { use, rules: off(rules), nudges: off(nudges) };
}
