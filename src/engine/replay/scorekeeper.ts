import type { Nudge } from "../nudges/nudge";
import type { ReviewContext } from "../review/context";
import type { Action, Rule } from "../rule";
import { slice } from "../text/range";
import type { Breach } from "./breaches";
import { type Entries, whyNotReplayed } from "./coverage";
import { dayOf } from "./periods";
import { COUNT_OF, noCounts } from "./report";
import { excerptOfFinding, excerptOfText } from "./sample";
import { emptyTally, type EntryTally, MOST_SAMPLES, type Tally } from "./tally";

const MOST_TRIES_AT_A_SAMPLE = 25;
const GRAVEST_FIRST: readonly Action[] = ["block", "redraft", "fix", "warn"];

type Entry = Rule | Nudge;

/** Counts breaches and keeps a few as samples. It keeps no other text, so its memory does not grow. */
export class Scorekeeper {
  readonly tally: Tally;
  /** The entries that take part, and have not been dropped. */
  active: Entries;
  /** The rules that say what a sample must hide, whichever channel they are on. */
  private masking: readonly Rule[];
  private readonly tallies: ReadonlyMap<Entry, EntryTally>;
  /** What has been tried as a sample, so that they differ. */
  private readonly tried = new Map<Entry, Set<string>>();

  constructor(
    entries: Entries,
    private readonly context: ReviewContext,
  ) {
    const { rules, nudges, masks = [] } = entries;
    this.tally = emptyTally(entries);
    this.tallies = new Map(
      [...rules, ...nudges].map((each, i) => [each, this.tally.entries[i] as EntryTally]),
    );
    this.masking = [...rules, ...masks];
    this.active = {
      rules: rules.filter((rule) => !whyNotReplayed(rule)),
      nudges: nudges.filter((nudge) => !whyNotReplayed(nudge)),
    };
  }

  /** Counts the breaches of one reply, call, prompt or turn. Each entry counts once in it. */
  async add(all: readonly Breach[], time: Date | undefined): Promise<void> {
    const counted = new Set<Entry>();
    for (const breach of all) {
      const tally = this.tallyOf(breach.entry);
      if ("failure" in breach) {
        this.noteFailure(breach.entry, breach.failure);
        continue;
      }
      if (!counted.has(breach.entry)) tally.brokenIn[breach.in] = (tally.brokenIn[breach.in] ?? 0) + 1;
      counted.add(breach.entry);
      if (tally.samples.length < MOST_SAMPLES) await this.trySample(breach, time);
    }
    if (counted.size > 0) this.tally.broken++;
  }

  /** The same, with what would have been done to the reply. */
  async addReply(all: readonly Breach[], time: Date | undefined): Promise<void> {
    await this.add(all, time);
    const breaches = all.filter((breach) => !("failure" in breach));
    const { tally } = this;
    const day = time && dayOf(time);
    const ofDay = tally.days.get(day ?? NaN) ?? { replies: 0, ...noCounts() };
    if (day !== undefined) tally.days.set(day, ofDay);
    tally.replies++;
    ofDay.replies++;
    for (const rule of new Set(breaches.map(({ entry }) => entry))) {
      const { counts, byDay } = this.tallyOf(rule);
      const actions = new Set(breaches.filter(({ entry }) => entry === rule).map(({ action }) => action));
      for (const action of actions) counts[COUNT_OF[action]]++;
      if (day !== undefined) byDay.set(day, (byDay.get(day) ?? 0) + 1);
    }
    const gravest = GRAVEST_FIRST.find((each) => breaches.some(({ action }) => action === each));
    if (gravest) for (const counts of [tally.counts, ofDay]) counts[COUNT_OF[gravest]]++;
  }

  private tallyOf(entry: Entry): EntryTally {
    return this.tallies.get(entry) as EntryTally;
  }

  private async trySample(
    breach: Exclude<Breach, { failure: string }>,
    time: Date | undefined,
  ): Promise<void> {
    const { entry, action, path } = breach;
    const tried = this.tried.get(entry) ?? new Set();
    this.tried.set(entry, tried);
    const start = "text" in breach ? 0 : breach.finding.start;
    const text = "text" in breach ? breach.text : breach.verdict.original;
    // A slice would keep the whole text in memory.
    const key = JSON.stringify(slice(text, { start, end: start + 40 }));
    if (tried.size === MOST_TRIES_AT_A_SAMPLE || tried.has(key)) return;
    tried.add(key);

    const context = { ...this.context, now: () => time ?? this.context.now() };
    const excerpt = await ("text" in breach
      ? excerptOfText(text, action, this.masking, context)
      : excerptOfFinding(breach.finding, breach.verdict, this.masking, context));
    if (excerpt)
      this.tallyOf(entry).samples.push({ time: time?.toISOString(), in: breach.in, path, ...excerpt });
  }

  /** Each failure may cost a whole deadline, so an entry that keeps failing is dropped. */
  private noteFailure(entry: Entry, message: string): void {
    const tally = this.tallyOf(entry);
    tally.failure = message;
    if (++tally.failed < 3 + (this.tally.replies + this.tally.calls) / 1000) return;
    tally.dropped = `It was dropped after ${tally.failed} failures. ${message}`;
    const { rules, nudges } = this.active;
    const isKept = (each: Entry): boolean => each !== entry;
    this.active = { rules: rules.filter(isKept), nudges: nudges.filter(isKept) };
    this.masking = this.masking.filter(isKept);
  }
}
