import type { AssessedInstruction } from "./states";

/** What is drawn at the end of one line of an instruction file. */
export interface LineMark {
  /** It counts from 1. */
  readonly line: number;
  readonly tone: "good" | "warning" | "quiet";
  readonly label: string;
  /** The instructions that end on this line. */
  readonly instructions: readonly AssessedInstruction[];
  /** The title of the action that opens them in the list. */
  readonly action?: string;
}

type Look = Pick<LineMark, "tone" | "label" | "action">;

/** A line with several sentences takes the first of these that any of them has. */
const LOOKS: Readonly<Record<AssessedInstruction["state"], Look>> = {
  changed: { tone: "warning", label: "⚠ Changed since its rule was made", action: "Update the rule" },
  inactive: { tone: "warning", label: "⚠ Not enforced: its rule is not in force" },
  ready: { tone: "quiet", label: "○ Not enforced yet", action: "Enforce this instruction" },
  enforced: { tone: "good", label: "✓ Enforced" },
  judge: {
    tone: "quiet",
    label: "○ Not enforced: needs a model",
    action: "Have a model check this instruction",
  },
  unenforceable: { tone: "quiet", label: "Cannot be enforced" },
};
const PARTLY: Look = { tone: "good", label: "✓ Partly enforced" };
const NOT_WORKING: Look = { tone: "warning", label: "⚠ Not enforced: Copydesk is off" };

/** `isWorking` is false if Copydesk is not connected, or is switched off. */
export function lineMarks(all: readonly AssessedInstruction[], isWorking: boolean): LineMark[] {
  const byLine = new Map<number, AssessedInstruction[]>();
  for (const each of all) byLine.set(each.endLine, [...(byLine.get(each.endLine) ?? []), each]);
  return Array.from(byLine, ([line, instructions]) => ({
    line,
    instructions,
    ...lookOf(instructions, isWorking),
  }));
}

function lookOf(instructions: readonly AssessedInstruction[], isWorking: boolean): Look {
  const has = (wanted: string): boolean => instructions.some(({ state }) => state === wanted);
  const [first, look = LOOKS.unenforceable] = Object.entries(LOOKS).find(([state]) => has(state)) ?? [];
  if (first !== "enforced") return look;
  if (!isWorking) return NOT_WORKING;
  const isWhole = instructions.every(
    ({ state, status, note }) => state === "enforced" && !(status === "enforceable" && note),
  );
  return isWhole ? look : PARTLY;
}

/** The keys that a line's action ticks in the list. A judge is ticked only where there is nothing else to do. */
export function keysToEnforce({ instructions }: LineMark): string[] {
  const exact = instructions.filter(({ state }) => state === "ready" || state === "changed");
  return (exact.length > 0 ? exact : instructions.filter(({ state }) => state === "judge")).map(
    ({ key }) => key,
  );
}
