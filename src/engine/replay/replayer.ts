import type { AgentEvent } from "../events/event";
import type { ReviewContext } from "../review/context";
import { review } from "../review/review";
import type { Finding, Verdict } from "../review/verdict";
import type { Action, Rule } from "../rule";
import { slice } from "../text/range";
import { dayOf, periodsOf } from "./periods";
import { COUNT_OF, type Counts, noCounts, type Results, type Sample } from "./report";
import { sampleOf } from "./sample";

const MOST_SAMPLES = 5;
const MOST_TRIES_AT_A_SAMPLE = 25;
const GRAVEST_FIRST: readonly Action[] = ["block", "redraft", "fix", "warn"];

interface RuleTally {
  readonly rule: Rule;
  readonly counts: Counts;
  readonly byDay: Map<number, number>;
  readonly samples: Sample[];
  /** What has been tried as a sample, so that they differ. */
  readonly tried: Set<string>;
  failed: number;
  skipped?: string;
}

/** Counts what rules would have done to replies. It keeps none of them, so its memory does not grow. */
export class Replayer {
  private replies = 0;
  private readonly counts = noCounts();
  private readonly days = new Map<number, Counts & { replies: number }>();
  private readonly tallies: ReadonlyMap<string, RuleTally>;

  constructor(
    private rules: readonly Rule[],
    private readonly context: ReviewContext,
  ) {
    const tallyOf = (rule: Rule): RuleTally => ({
      ...{ rule, counts: noCounts(), byDay: new Map(), samples: [], tried: new Set(), failed: 0 },
      skipped: whyNotReplayed(rule),
    });
    this.tallies = new Map(rules.map((rule) => [rule.id, tallyOf(rule)]));
  }

  /** Counts the text blocks of one response of a model as one reply. */
  async add(
    blocks: readonly AgentEvent<"reply">[],
    time: Date | undefined,
    setting: Pick<ReviewContext, "places" | "branch" | "readSession">,
  ): Promise<void> {
    const context = { ...this.context, ...setting, now: () => time ?? this.context.now() };
    const rules = this.rules.filter(({ id }) => !this.tallies.get(id)?.skipped);
    const actions = new Map<RuleTally, Set<Action>>();
    for (const event of blocks) {
      const { text, isLast } = event;
      const verdict = await review(text, rules, {
        ...context,
        event,
        isLast,
        isMidTurn: !isLast && !event.subagent,
      });
      for (const finding of verdict.findings) {
        const tally = this.tallies.get(finding.rule);
        if (!tally) continue;
        if (finding.isFailure) {
          this.noteFailure(tally, finding);
          continue;
        }
        // Nobody redrafts for the screen alone.
        const onlyWarns = finding.action === "redraft" && !tally.rule.on.includes("response");
        actions.set(
          tally,
          (actions.get(tally) ?? new Set<Action>()).add(onlyWarns ? "warn" : finding.action),
        );
        if (wantsSample(tally, finding, verdict)) {
          const sample = await sampleOf(finding, verdict, this.rules, context);
          if (sample) tally.samples.push({ time: time?.toISOString(), ...sample });
        }
      }
    }
    this.count(actions, time && dayOf(time));
  }

  results(): Results {
    const { unit, periods } = periodsOf([...this.days.keys()]);
    const sum = (days: readonly number[], of: (day: number) => number | undefined): number =>
      days.reduce((total, day) => total + (of(day) ?? 0), 0);
    return {
      replies: this.replies,
      ...this.counts,
      rules: Array.from(this.tallies.values(), ({ rule, counts, failed, skipped, samples, byDay }) => ({
        ...{ id: rule.id, ...counts, failed, skipped, samples },
        unchecked: rule.needs.includes("disk")
          ? "Files and lines were not checked, since the disk has changed."
          : undefined,
        byPeriod: periods.map(({ days }) => sum(days, (day) => byDay.get(day))),
      })),
      period: unit,
      periods: periods.map(({ start, days }) => {
        const period = { start, replies: 0, ...noCounts() };
        for (const key of ["replies", ...Object.values(COUNT_OF)] as const)
          period[key] = sum(days, (day) => this.days.get(day)?.[key]);
        return period;
      }),
    };
  }

  private count(actions: ReadonlyMap<RuleTally, ReadonlySet<Action>>, day: number | undefined): void {
    const ofDay = this.days.get(day ?? NaN) ?? { replies: 0, ...noCounts() };
    if (day !== undefined) this.days.set(day, ofDay);
    this.replies++;
    ofDay.replies++;
    for (const [{ counts, byDay }, taken] of actions) {
      for (const action of taken) counts[COUNT_OF[action]]++;
      if (day !== undefined) byDay.set(day, (byDay.get(day) ?? 0) + 1);
    }
    const gravest = GRAVEST_FIRST.find((action) => [...actions.values()].some((taken) => taken.has(action)));
    if (gravest) for (const counts of [this.counts, ofDay]) counts[COUNT_OF[gravest]]++;
  }

  /** Each failure may cost a whole deadline, so a rule that keeps failing is dropped. */
  private noteFailure(tally: RuleTally, { message }: Finding): void {
    if (++tally.failed < 3 + this.replies / 1000) return;
    tally.skipped = `It was dropped after ${tally.failed} failures. ${message}`;
    this.rules = this.rules.filter((rule) => rule !== tally.rule);
  }
}

function whyNotReplayed({ kind, on }: Rule): string | undefined {
  if (kind === "judge") return "A replay calls no model.";
  return on.includes("response") || on.includes("display") ? undefined : "It does not apply to replies.";
}

function wantsSample({ samples, tried }: RuleTally, finding: Finding, { original }: Verdict): boolean {
  if (samples.length === MOST_SAMPLES || tried.size === MOST_TRIES_AT_A_SAMPLE) return false;
  const around = JSON.stringify(slice(original, { start: finding.start, end: finding.start + 40 }));
  return !tried.has(around) && Boolean(tried.add(around));
}
