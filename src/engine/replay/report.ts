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

/** A finding in its line. */
export interface Sample {
  readonly time?: string;
  readonly action: Action;
  readonly before: string;
  readonly found: string;
  readonly replacement?: string;
  readonly after: string;
}

/** What one rule would have done to past replies. */
export interface RuleResult extends Counts {
  readonly id: string;
  /** The replies on which the rule itself failed. */
  readonly failed: number;
  /** Why the rule was left out, of all replies or of the later ones. */
  readonly skipped?: string;
  /** The part of the rule that a replay cannot run. */
  readonly unchecked?: string;
  readonly samples: readonly Sample[];
  /** The replies with a finding, for each period. */
  readonly byPeriod: readonly number[];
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
  readonly rules: readonly RuleResult[];
  readonly period: "day" | "week" | "month" | "year";
  readonly periods: readonly Period[];
}

/** The result of a replay, as `replay --json` prints it. */
export interface ReplayReport extends Results {
  readonly transcripts: number;
  /** Rows of replies that were cut short or too long, and files that could not be read. */
  readonly unreadable: number;
  readonly cancelled: boolean;
}
