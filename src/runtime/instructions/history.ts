import { dirname, resolve } from "pathe";
import { counted } from "../../engine/text/counted";
import { userRuleFile } from "../protocol/places";
import type { ReplayOptions } from "../replay/replay";
import { type Score, scoreProposals } from "../replay/scorecard";
import type { ListedInstruction } from "./listing";

const DAYS = 30;

/** An instruction, or anything else that would add to a rule file. */
export type Proposed = Pick<ListedInstruction, "ruleFile" | "proposal">;

/** How often some instructions were broken of late. */
export interface InstructionHistory {
  readonly scores: ReadonlyMap<Proposed, Score>;
  readonly broken: number;
  /** The counting was cut short, so each count means "at least". */
  readonly isPartial: boolean;
  readonly hasSessions: boolean;
}

export function startOfHistory(): Date {
  return new Date(Date.now() - DAYS * 86_400_000);
}

/** The user's own instructions are held against all sessions, and a project's against those in that project. */
export async function scoreInstructions(
  instructions: readonly Proposed[],
  options: Omit<ReplayOptions, "folder" | "since"> & { readonly configDir: string },
): Promise<InstructionHistory> {
  const folderOf = ({ ruleFile }: Proposed): string | undefined =>
    ruleFile === userRuleFile(resolve(options.configDir)) ? undefined : dirname(dirname(ruleFile));
  const folders = [...new Set(instructions.map(folderOf))];
  const scores = new Map<Proposed, Score>();
  let [broken, isPartial, hasSessions] = [0, false, false];
  for (const [done, folder] of folders.entries()) {
    const group = instructions.filter((each) => folderOf(each) === folder);
    const onProgress = (share: number): void => options.onProgress?.((done + share) / folders.length);
    const proposals = group.map(({ proposal }) => proposal);
    const card = await scoreProposals(proposals, { ...options, folder, since: startOfHistory(), onProgress });
    for (const [i, score] of card.scores.entries()) if (group[i]) scores.set(group[i], score);
    broken += card.broken;
    isPartial ||= card.isPartial;
    hasSessions ||= card.report.transcripts > 0;
  }
  return { scores, broken, isPartial, hasSessions };
}

/** "In the last 30 days, Claude broke them 143 times." */
export function describeHistory({ scores, broken, isPartial, hasSessions }: InstructionHistory): string {
  const them = scores.size === 1 ? "it" : "them";
  if (broken > 0)
    return `In the last ${DAYS} days, Claude broke ${them} ${isPartial ? "at least " : ""}${counted(broken, "time")}.`;
  if (isPartial) return `The count was stopped before it found a case in which Claude broke ${them}.`;
  return hasSessions
    ? `Your sessions of the last ${DAYS} days have no case in which Claude broke ${them}.`
    : `There are no sessions of the last ${DAYS} days to check ${them} against.`;
}
