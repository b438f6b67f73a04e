import { homedir } from "node:os";
import { basename, join } from "pathe";
import { timeAgo } from "../../editor/time-ago";
import type { Occasion } from "../../engine/replay/report";
import { counted } from "../../engine/text/counted";
import type { PlacedCorrection } from "../../runtime/instructions/corrections";
import type { InstructionHistory, Proposed } from "../../runtime/instructions/history";
import { sourceNameOf } from "../../runtime/instructions/sources";
import { describeProposal, headline, JUDGE_COST } from "../../runtime/instructions/wording";
import { RULE_FILE } from "../../runtime/protocol/places";
import type { Score } from "../../runtime/replay/scorecard";
import type { Row, RowScore } from "./messages";
import type { AssessedInstruction } from "./states";

// Puts instructions, corrections and their scores into the page's words.

/** A row, and what a tick on it would save. */
export interface Offer extends Proposed {
  readonly row: Row;
  /** Absent for a correction. */
  readonly instruction?: AssessedInstruction;
}

const OCCASION_NAMES: Readonly<Record<Occasion, string>> = {
  reply: "Reply",
  file: "File",
  commit: "Commit message",
  call: "Tool call",
  prompt: "Prompt",
  turn: "End of a turn",
};

export function instructionOffer(instruction: AssessedInstruction, folder?: string): Offer {
  const { key, state, status, text, effects, note, path, line, ruleFile, proposal } = instruction;
  const cost = state === "changed" && status === "judge" ? JUDGE_COST : undefined;
  const row: Row = {
    ...{ key, state, text },
    effects: state === "judge" ? [] : effects,
    note: cost ?? note,
    origin: `${shortName(path, folder)}:${line}`,
    isSuggested: status === "enforceable",
    savedIn: shortName(ruleFile, folder),
  };
  return { row, instruction, ruleFile, proposal };
}

/** It is not ticked at first, since the user has never written it down as a rule. */
export function correctionOffer(
  { times, wordings, proposal, ruleFile }: PlacedCorrection,
  folder?: string,
): Offer {
  const effects = describeProposal(proposal);
  const row: Row = {
    key: effects.join("\n"),
    state: "correction",
    text: wordings[0] ?? "",
    effects,
    origin: `Typed ${counted(times, "time")}`,
    isSuggested: false,
    savedIn: shortName(ruleFile, folder),
  };
  return { row, ruleFile, proposal };
}

export function headlineOf(paths: readonly string[], instructions: readonly AssessedInstruction[]): string {
  const enforced = instructions.filter(({ state }) => state === "enforced").length;
  const names = paths.map((path) => basename(path));
  const already = enforced > 0 ? ` It already has rules for ${enforced}.` : "";
  return headline(names, instructions) + already;
}

/** A count of zero is left out where it would prove nothing. */
export function rowScores(offers: readonly Offer[], history: InstructionHistory): Record<string, RowScore> {
  const isConclusive = history.hasSessions && !history.isPartial;
  const entries = offers.flatMap((offer) => {
    const score = history.scores.get(offer);
    return score && (isConclusive || score.broken > 0) ? [[offer.row.key, rowScore(score)] as const] : [];
  });
  return Object.fromEntries(entries);
}

function rowScore({ broken, skipped, samples }: Score): RowScore {
  return {
    broken,
    skipped,
    samples: samples.map(({ in: occasion, path, time, before, found, replacement, after }) => {
      const where = [path ?? OCCASION_NAMES[occasion], time && timeAgo(time)].filter(Boolean).join(", ");
      return { where, before, found, replacement, after };
    }),
  };
}

function shortName(path: string, folder: string | undefined): string {
  return sourceNameOf(path, join(folder ?? homedir(), RULE_FILE));
}
