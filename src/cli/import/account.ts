import { basename } from "pathe";
import type { InstructionStatus } from "../../config/import/instructions/instruction";
import { counted } from "../../engine/text/counted";
import { oneLine } from "../../engine/text/quote";
import type { ListedInstruction } from "../../runtime/instructions/listing";
import { sourceNameOf } from "../../runtime/instructions/sources";
import { describeProposal, headline, JUDGE_COST } from "../../runtime/instructions/wording";

const LABELS: Readonly<Record<InstructionStatus, string>> = {
  enforceable: "enforced",
  judge: "possible with a judge",
  unenforceable: "not enforceable",
  description: "not an instruction",
};

/** A file's name from the current folder, or else from the home. */
export const shortName = (path: string): string => oneLine(sourceNameOf(path, "copydesk.json"));

export const placeOf = ({ path, line }: ListedInstruction): string => `${shortName(path)}:${line}`;

/** What became of every line of the files, for a terminal. */
export function describeAccount(
  paths: readonly string[],
  instructions: readonly ListedInstruction[],
): string[] {
  const judged = instructions.filter(({ status }) => status === "judge").length;
  return [
    ...paths.flatMap((path) =>
      describeFile(
        path,
        instructions.filter((each) => each.path === path),
      ),
    ),
    "",
    headline(
      paths.map((path) => oneLine(basename(path))),
      instructions,
    ),
    ...(judged > 0
      ? [
          `A judge could check ${judged} more. ${judged === 1 ? "Its rule is" : "Their rules are"} switched off. ${JUDGE_COST}`,
        ]
      : []),
  ];
}

function describeFile(path: string, sentences: readonly ListedInstruction[]): string[] {
  const instructions = sentences.filter(({ status }) => status !== "description");
  const taken = new Set(instructions.map(({ line }) => line));
  const others = [...new Set(sentences.flatMap(({ line }) => (taken.has(line) ? [] : line)))];
  const rest = `${shortName(path)}: ${LABELS.description}: ${counted(others.length, "line")} (${rangesOf(others)})`;
  return [...instructions.flatMap(describeInstruction), ...(others.length > 0 ? [rest] : [])];
}

function describeInstruction(instruction: ListedInstruction): string[] {
  const { status, text, proposal, note } = instruction;
  const effects =
    status === "enforceable" ? describeProposal(proposal).map((sentence) => `${sentence}.`) : [];
  return [
    `${placeOf(instruction)}: ${LABELS[status]}: ${oneLine(text)}`,
    ...[...effects, ...(note ? [note] : [])].map((line) => `    ${oneLine(line)}`),
  ];
}

/** Such as "1, 4-6". */
function rangesOf(lines: readonly number[]): string {
  const starts = lines.filter((line, i) => lines[i - 1] !== line - 1);
  const ends = lines.filter((line, i) => lines[i + 1] !== line + 1);
  return starts.map((start, i) => (ends[i] === start ? start : `${start}-${ends[i] ?? ""}`)).join(", ");
}
