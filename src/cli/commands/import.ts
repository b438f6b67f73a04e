import type { Command } from "commander";
import { dirname, resolve } from "pathe";
import { joinProposals, NO_PROPOSAL, type Proposal } from "../../config/import/instructions/instruction";
import {
  canUpdate,
  type EntryChange,
  NEW_RULE_FILE,
  withProposal,
} from "../../config/import/rule-file-update";
import { InputError } from "../../engine/limits";
import { counted } from "../../engine/text/counted";
import { oneLine } from "../../engine/text/quote";
import { findConfigDir } from "../../runtime/config-dir";
import { isStaleAmong } from "../../runtime/instructions/changes";
import {
  type ListedInstruction,
  listInstructions,
  readRuleFileText,
} from "../../runtime/instructions/listing";
import { updateRuleFile } from "../../runtime/instructions/save";
import { RuleStore } from "../../runtime/rules/rule-store";
import { trustNotice } from "../../runtime/rules/trust-notice";
import { describeAccount } from "../import/account";
import { inputsAt } from "../import/inputs";
import { draftWithModel } from "../import/model";
import { convertOtherTools } from "../import/other-tools";
import { EXIT, tell, write } from "../terminal";

interface Options {
  readonly into?: string;
  readonly fix?: boolean;
  readonly model?: boolean;
  readonly client: string;
}

export function importCommand(program: Command): void {
  program
    .command("import")
    .description(
      "make rules from CLAUDE.md and its kin, hookify rules or Vale styles, and print them as a rule file",
    )
    .argument(
      "[files...]",
      "those files, or folders of them; by default, the instruction files that apply here",
    )
    .option("--into <file>", "add them to this rule file, which keeps its comments")
    .option("--model", "have Claude Code draft entries for the instructions that are not recognised")
    .option("--client <path>", "the program that starts Claude Code", "claude")
    .option("--fix", "apply Vale's suggestions as fixes, where by default they only advise")
    .action(run);
}

async function run(paths: string[], options: Options): Promise<void> {
  const { into, fix } = options;
  const ruleFile = resolve(into ?? "copydesk.json");
  const before = into ? await readRuleFileText(into) : NEW_RULE_FILE;
  if (!canUpdate(before))
    throw new InputError(`${into ?? ""} is not a valid rule file, and was left as it is.`);
  const { instructionFiles, otherFiles } = await inputsAt(paths);

  const instructions: ListedInstruction[] = [];
  for (const path of instructionFiles)
    instructions.push(...(await listInstructions({ path, ruleFile }, undefined, before)));
  if (instructionFiles.length > 0) tell(describeAccount(instructionFiles, instructions).join("\n"));
  const proposal = joinProposals([
    ...(await proposalsFor(instructions, options)),
    convertOtherTools(otherFiles, before, { fix }),
  ]);

  if (into) {
    const isStale = isStaleAmong(instructionFiles, instructions, ruleFile);
    const changes = await updateRuleFile(ruleFile, proposal, { isStale });
    await reportSaved(into, changes, instructionFiles.length > 0);
    const hasEntries = changes.length > 0 || instructions.some((each) => each.isSaved || each.isEnforced);
    process.exitCode = hasEntries ? EXIT.ok : EXIT.denied;
  } else {
    const { text, changes } = withProposal(before, proposal);
    write(text);
    tell(`${counted(changes.length, "entry was", "entries were")} made.`);
    process.exitCode = changes.length > 0 ? EXIT.ok : EXIT.denied;
  }
}

/** A model's draft takes the place of a judge, in this run and in later ones. */
async function proposalsFor(
  instructions: readonly ListedInstruction[],
  { model, client, into }: Options,
): Promise<Proposal[]> {
  const open = instructions.filter(
    ({ status, isDrafted }) => (status === "judge" || status === "unenforceable") && !isDrafted,
  );
  const drafted = model
    ? await draftWithModel(open, {
        client: /[\\/]/.test(client) ? resolve(client) : client,
        willSave: into !== undefined,
      })
    : undefined;
  return instructions.map((each) => drafted?.get(each) ?? (each.isDrafted ? NO_PROPOSAL : each.proposal));
}

async function reportSaved(
  into: string,
  changes: readonly EntryChange[],
  hasInstructions: boolean,
): Promise<void> {
  const idsOf = (kind: EntryChange["change"]): string[] =>
    changes.flatMap(({ id, change }) => (change === kind ? oneLine(id) : []));
  const [added, moved] = [idsOf("added").length, idsOf("moved").length];
  for (const id of idsOf("updated")) tell(`${id} was updated, as its instruction was reworded.`);
  for (const id of idsOf("removed")) tell(`${id} was removed, as its instruction has changed or is gone.`);
  if (moved > 0) tell(`${counted(moved, "entry has", "entries have")} a new line number.`);
  if (hasInstructions && changes.length === 0) tell(`Nothing has changed, so ${into} was left as it is.`);
  else tell(`${counted(added, "entry was", "entries were")} added to ${into}.`);
  const waiting = trustNotice(await new RuleStore(findConfigDir()).load(dirname(resolve(into))));
  if (waiting && changes.length > 0) tell(waiting);
}
