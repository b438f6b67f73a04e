import type { NudgeEvent } from "../../config/schema/nudge";
import type { Deadline } from "../deadline";
import type { ProcessOutcome } from "../ports";

/** The event that nudges are weighed for. */
export interface Moment {
  readonly event: NudgeEvent;
  readonly session: string;
  readonly project: string;
  readonly agent?: string;
  readonly tool?: string;
  /** The shell line of a Bash call. */
  readonly line?: string;
  /** The prompt, the shell line or the file's path. */
  readonly subject: string;
}

/** What outlives a process. Each call is atomic among all processes. */
export interface Tally {
  /** Adds one, and gives the new count. */
  increment(key: string): Promise<number>;
  count(key: string): Promise<number>;
  reset(key: string): Promise<void>;
}

export interface NudgePorts {
  readonly tally: Tally;
  readonly now: () => Date;
  readonly deadline: Deadline;
  /** For a folder, the time of its newest entry. Undefined for what does not exist. */
  readonly changedAt: (path: string) => Promise<number | undefined>;
  readonly contextPercent: () => Promise<number | undefined>;
  /** The event goes to the command's standard input. */
  readonly run: (command: string, timeoutSeconds: number) => Promise<ProcessOutcome>;
  readonly noteFiring: (nudge: string) => void;
  readonly logFailure: (nudge: string, cause: string) => void;
  readonly trace?: (line: string) => void;
}
