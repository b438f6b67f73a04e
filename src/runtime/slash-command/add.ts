import { instructionsIn, proposalFor } from "../../config/import/instructions";
import { joinProposals, type Proposal } from "../../config/import/instructions/instruction";
import { messageOf } from "../../engine/limits";
import { oneLine, quote } from "../../engine/text/quote";
import { saveProposal } from "../instructions/save";
import { describeProposal, JUDGE_COST } from "../instructions/wording";
import { comparable, RULE_FILE, userRuleFile } from "../protocol/places";
import type { SlashAnswer, SlashCommand } from "../protocol/slash-command";
import type { CommandContext } from "./context";

const LONGEST_WORDS = 2000;

type Save = Extract<SlashCommand, { name: "save-rule" }>;

/** Makes a rule from the user's words, shows it, and asks where to save it. */
export function offerRule(words: string, context: CommandContext): SlashAnswer {
  if (words.length > LONGEST_WORDS)
    return {
      lines: [`That is over the limit of ${LONGEST_WORDS} characters. Use "copydesk import" for a file.`],
    };
  const instructions = instructionsIn(words);
  const notes = instructions.flatMap(({ note }) => note ?? []).map(oneLine);
  const judged = instructions.filter(({ status }) => status === "judge").map(({ proposal }) => proposal);
  const withoutModel = proposalFor(words);
  const proposal = withoutModel ?? (judged.length > 0 ? joinProposals(judged) : undefined);
  if (!proposal) {
    const hint = 'Name a command, a file or a word, as in "never use yarn" or "do not edit dist/".';
    return { lines: [`Copydesk cannot make a rule from ${quote(words)}.`, ...notes, hint] };
  }

  const leftOut = withoutModel ? instructions.filter(({ status }) => status !== "enforceable") : [];
  const save = (layer: Save["layer"]): Save => ({ name: "save-rule", proposal, layer });
  const isInProject = comparable(ruleFileOf("project", context)) !== comparable(ruleFileOf("user", context));
  return {
    lines: [
      ...describeProposal(proposal).map((sentence) => `New rule: ${oneLine(sentence)}.`),
      ...leftOut.map(({ text }) => `No rule was made from ${quote(text)}.`),
      ...notes,
      ...(withoutModel ? [] : [JUDGE_COST]),
    ],
    question: {
      text: "Save this rule?",
      choices: [
        { label: "Yes, for all my projects", command: save("user") },
        ...(isInProject ? [{ label: "Yes, for this project", command: save("project") }] : []),
      ],
      declined: "Nothing was saved.",
    },
  };
}

export async function saveRule({ proposal, layer }: Save, context: CommandContext): Promise<SlashAnswer> {
  const ruleFile = ruleFileOf(layer, context);
  return { lines: await describeSave(ruleFile, proposal, context).catch(describeRefusal) };
}

async function describeSave(
  ruleFile: string,
  proposal: Proposal,
  context: CommandContext,
): Promise<string[]> {
  const { changes, needsTrust } = await saveProposal(context.configDir, ruleFile, proposal);
  const path = oneLine(ruleFile);
  if (changes.length === 0) return [`${path} has this rule already.`];
  if (needsTrust && ruleFile !== userRuleFile(context.configDir))
    return [`Saved in ${path}. This project waits for your trust: type /copydesk trust.`];
  return [`Saved in ${path}. It applies ${context.caller.isPaused ? "when you resume" : "from now on"}.`];
}

function describeRefusal(error: unknown): string[] {
  return [`Nothing was saved: ${oneLine(messageOf(error))}`];
}

function ruleFileOf(layer: Save["layer"], { configDir, loaded, caller }: CommandContext): string {
  if (layer === "user") return userRuleFile(configDir);
  return `${loaded.project?.root ?? caller.sessionRoot ?? caller.cwd}/.claude/${RULE_FILE}`;
}
