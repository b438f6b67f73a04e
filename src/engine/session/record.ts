import type { ShellDialect } from "../events/tool";
import type { FileWrite } from "../shell/file-writes";
import type { Program } from "../shell/invocation";
import type { WorkKind } from "../work/kinds";
import type { Summary } from "../work/summaries";

/** One program of a command that has run. Paths are absolute. */
export interface ProgramRun extends Program {
  /** `unknown` where the line hides its exit code, or it went on in the background. */
  readonly exit: "ok" | "failed" | "unknown";
  readonly writes?: readonly Omit<FileWrite, "content">[];
  readonly reads?: readonly string[];
}

/** What a step did. */
type StepAction =
  | {
      readonly kind: "prompt";
      readonly text: string;
      /** False for a turn that no person started, such as a background agent's report. */
      readonly isTyped: boolean;
      /** It was sent while a turn ran, and so began none. */
      readonly isMidTurn?: boolean;
    }
  | {
      readonly kind: "command";
      readonly line: string;
      readonly dialect: ShellDialect;
      readonly runs: readonly ProgramRun[];
      readonly summary?: Summary;
    }
  | { readonly kind: "read"; readonly path: string }
  /** `patch` is kept only for a judge that sees the diff. */
  | { readonly kind: "change"; readonly path: string; readonly isWhole?: boolean; readonly patch?: string }
  | { readonly kind: "fetch"; readonly url: string }
  | { readonly kind: "agent" | "tool"; readonly name: string }
  /** Steps that are not known, such as those before the oldest that is kept. */
  | { readonly kind: "gap" };

/** One thing that happened in a session. */
export type SessionStep = StepAction & {
  /** The id of its tool call, by which a step that was seen live is known again in the transcript. */
  readonly id?: string;
  /** In milliseconds since 1970. */
  readonly time: number;
  /** The tool reported an error, such as a command's exit code other than 0. */
  readonly failed?: boolean;
  /** Absent for the main agent. */
  readonly subagent?: string;
  /** What its text says has worked, with no run to show for it. */
  readonly reports?: readonly WorkKind[];
  /** Short hashes of the URLs and file names in its text. */
  readonly mentions?: string;
};
export type CommandStep = Extract<SessionStep, { kind: "command" }>;

/** What has happened in a session, oldest first. It is bounded, and holds no secret. */
export interface SessionRecord {
  readonly steps: readonly SessionStep[];
}

export const EMPTY_SESSION: SessionRecord = { steps: [] };

export const GAP: SessionStep = { kind: "gap", id: "gap", time: 0 };

/** A record keeps this many of the newest steps. */
export const MOST_STEPS = 1000;

/** A record of steps from any sources, in any order. A step that two sources saw is there once. */
export function recordOf(found: readonly SessionStep[]): SessionRecord {
  const ids = new Set<string | undefined>();
  const steps: SessionStep[] = [];
  for (const step of found.toSorted((a, b) => a.time - b.time)) {
    // A prompt has no id that a hook and a transcript share, so it is known by its text.
    const last = steps.at(-1);
    const isRepeat =
      step.kind === "prompt" ? last?.kind === "prompt" && last.text === step.text : ids.has(step.id);
    if (!isRepeat) steps.push(step);
    if (step.id !== undefined) ids.add(step.id);
  }
  return { steps: steps.length > MOST_STEPS ? [GAP, ...steps.slice(1 - MOST_STEPS)] : steps };
}

export function latestPrompt({ steps }: SessionRecord): string | undefined {
  const step = steps.findLast((each) => each.kind === "prompt" && each.isTyped);
  return step?.kind === "prompt" ? step.text : undefined;
}

/** The steps since the prompt that began the current turn. */
export function stepsOfTurn({ steps }: SessionRecord): readonly SessionStep[] {
  return steps.slice(steps.findLastIndex((step) => step.kind === "prompt" && !step.isMidTurn) + 1);
}
