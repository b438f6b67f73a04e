import { uncheckedPartOf, type Entries, whyNotReplayed } from "./coverage";
import type { Nudge } from "../nudges/nudge";
import type { Rule } from "../rule";
import { periodsOf } from "./periods";
import {
  COUNT_OF,
  type Counts,
  type EntryResult,
  noCounts,
  type Occasion,
  type Results,
  type Sample,
} from "./report";

export const MOST_SAMPLES = 5;

/** The counts of one rule or nudge so far. */
export interface EntryTally {
  readonly counts: Counts;
  readonly brokenIn: Partial<Record<Occasion, number>>;
  /** Replies with a finding. */
  readonly byDay: Map<number, number>;
  readonly samples: Sample[];
  failed: number;
  failure?: string;
  /** Why it was dropped on the way. */
  dropped?: string;
}

/** The counts of a replay so far, as plain data. Its size does not grow with the history. */
export interface Tally {
  replies: number;
  calls: number;
  broken: number;
  readonly counts: Counts;
  readonly days: Map<number, Counts & { replies: number }>;
  /** The rules, and then the nudges, in the order of their `Entries`. */
  readonly entries: readonly EntryTally[];
}

export function emptyTally({ rules, nudges }: Entries): Tally {
  const entries = [...rules, ...nudges].map((): EntryTally => {
    return { counts: noCounts(), brokenIn: {}, byDay: new Map(), samples: [], failed: 0 };
  });
  return { replies: 0, calls: 0, broken: 0, counts: noCounts(), days: new Map(), entries };
}

/** Adds another thread's counts. */
export function addTally(tally: Tally, other: Tally): void {
  tally.replies += other.replies;
  tally.calls += other.calls;
  tally.broken += other.broken;
  addNumbers(tally.counts, other.counts);
  for (const [day, counts] of other.days) tally.days.set(day, addNumbers(counts, tally.days.get(day) ?? {}));
  for (const [i, { counts, brokenIn, byDay, samples, failed, failure, dropped }] of other.entries.entries()) {
    const entry = tally.entries[i] as EntryTally;
    addNumbers(entry.counts, counts);
    addNumbers(entry.brokenIn, brokenIn);
    for (const [day, count] of byDay) entry.byDay.set(day, count + (entry.byDay.get(day) ?? 0));
    const isNew = ({ found, after }: Sample): boolean =>
      !entry.samples.some((known) => known.found === found && known.after === after);
    entry.samples.push(...samples.filter(isNew).slice(0, MOST_SAMPLES - entry.samples.length));
    entry.failed += failed;
    entry.failure ??= failure;
    entry.dropped ??= dropped;
  }
}

function addNumbers<T extends Partial<Record<keyof T, number>>>(total: T, more: Partial<T>): T {
  for (const key of Object.keys(more) as (keyof T)[]) total[key] = sum([total[key], more[key]]) as T[keyof T];
  return total;
}

export function resultsOf({ rules, nudges }: Entries, tally: Tally): Results {
  const { unit, periods } = periodsOf([...tally.days.keys()]);
  const tallyAt = (index: number): EntryTally => tally.entries[index] as EntryTally;
  return {
    replies: tally.replies,
    ...tally.counts,
    calls: tally.calls,
    broken: tally.broken,
    rules: rules.map((rule, i) => ({
      ...resultOf(rule, tallyAt(i)),
      ...tallyAt(i).counts,
      byPeriod: periods.map(({ days }) => sum(days.map((day) => tallyAt(i).byDay.get(day)))),
    })),
    nudges: nudges.map((nudge, i) => ({
      ...resultOf(nudge, tallyAt(rules.length + i)),
      decision: nudge.pattern === "gate" ? (nudge.decision ?? "deny") : undefined,
    })),
    period: unit,
    periods: periods.map(({ start, days }) => {
      const period = { start, replies: 0, ...noCounts() };
      for (const key of ["replies", ...Object.values(COUNT_OF)] as const)
        period[key] = sum(days.map((day) => tally.days.get(day)?.[key]));
      return period;
    }),
  };
}

function resultOf(
  entry: Rule | Nudge,
  { brokenIn, failed, failure, dropped, samples }: EntryTally,
): EntryResult {
  const leftOut = whyNotReplayed(entry);
  return {
    id: entry.id,
    broken: sum(Object.values(brokenIn)),
    brokenIn,
    failed,
    failure,
    skipped: leftOut ?? dropped,
    unchecked: leftOut ? undefined : uncheckedPartOf(entry),
    samples,
  };
}

function sum(numbers: readonly (number | undefined)[]): number {
  return numbers.reduce<number>((total, each = 0) => total + each, 0);
}
