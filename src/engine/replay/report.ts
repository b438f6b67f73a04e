import type { Action } from "../rule";

// What `replay --json` prints. These names are public.

/** Each is a number of replies. */
export interface Counts {
  fixed: number;
  sentBack: number;
  blocked: number;
  warned: number;
}

export const COUNT_OF: Readonly<Record<Action, keyof Counts>> = {
  fix: "fixed",
  redraft: "sentBack",
  block: "blocked",
  warn: "warned",
};

export const noCounts = (): Counts => ({ fixed: 0, sentBack: 0, blocked: 0, warned: 0 });

export const totalOf = ({ fixed, sentBack, blocked, warned }: Counts): number =>
  fixed + sentBack + blocked + warned;

/** What a rule or a nudge can be broken in. A `file` is one change to a file, and a `turn` is the end of one. */
export const OCCASIONS = ["reply", "file", "commit", "call", "prompt", "turn"] as const;
export type Occasion = (typeof OCCASIONS)[number];

/** A finding in its line, or the call that a gate would have stopped. Secrets in it are masked. */
export interface Sample {
  readonly time?: string;
  readonly in: Occasion;
  /** For a file, from the project's root. */
  readonly path?: string;
  readonly action: Action;
  readonly before: string;
  readonly found: string;
  readonly replacement?: string;
  readonly after: string;
  /** What the session lacked, for a check that holds the text against it. */
  readonly why?: string;
}

/** How often one rule or nudge was broken. */
export interface EntryResult {
  readonly id: string;
  /** The replies, changes to files, commit messages, calls and turns in which it was broken. */
  readonly broken: number;
  /** The same, by kind. */
  readonly brokenIn: Readonly<Partial<Record<Occasion, number>>>;
  /** The replies and calls on which the entry itself failed. */
  readonly failed: number;
  /** The cause of one of those failures. */
  readonly failure?: string;
  /** Why the entry was left out, of the whole history or of its later part. */
  readonly skipped?: string;
  /** The part of the entry that a replay cannot run. */
  readonly unchecked?: string;
  readonly samples: readonly Sample[];
}

/** What one rule would have done. Its `Counts` are of replies alone. */
export interface RuleResult extends EntryResult, Counts {
  /** The replies with a finding, for each period. */
  readonly byPeriod: readonly number[];
}

/** How often a gate would have stopped something, or another nudge's conditions held. */
export interface NudgeResult extends EntryResult {
  /** Absent unless it is a gate. */
  readonly decision?: "deny" | "ask";
}

/** The counts of one bar of the chart. */
export interface Period extends Counts {
  /** Its first day, in local time. */
  readonly start: string;
  readonly replies: number;
}

/** Here and in a period, a reply counts once, for the gravest thing that would have happened to it. */
export interface Results extends Counts {
  readonly replies: number;
  /** The tool calls that were replayed. None are, unless an entry applies to them. */
  readonly calls: number;
  /** The replies, calls and turns in which any entry was broken. */
  readonly broken: number;
  readonly rules: readonly RuleResult[];
  readonly nudges: readonly NudgeResult[];
  readonly period: "day" | "week" | "month" | "year";
  readonly periods: readonly Period[];
}

/** The result of a replay, as `replay --json` prints it. */
export interface ReplayReport extends Results {
  readonly transcripts: number;
  /** Rows of replies that were cut short or too long, and files that could not be read. */
  readonly unreadable: number;
  /** Why an agent's sessions were left out. */
  readonly notes: readonly string[];
  /** It was cancelled or ran out of time, so each count means "at least". */
  readonly cancelled: boolean;
}
