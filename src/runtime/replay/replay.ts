import type { PastEvents } from "../../agents/adapter";
import type { Entries } from "../../engine/replay/coverage";
import { eventsNeededBy, SessionReplayer } from "../../engine/replay/replayer";
import type { ReplayReport } from "../../engine/replay/report";
import { Scorekeeper } from "../../engine/replay/scorekeeper";
import { resultsOf } from "../../engine/replay/tally";
import { isWithin, NOWHERE } from "../../engine/shell/paths";
import { OFFLINE_CONTEXT } from "../offline-context";
import { placesOf } from "../path-places";
import { findSessions, formatOf, type History, type PastSession, readSession } from "./history";

const PROGRESS_EVERY_MS = 200;
const MOST_IDS_KEPT = 200_000;

/** Which sessions to replay, and how to follow and stop the work. */
export interface ReplayOptions extends History {
  /** Only the sessions that started in this folder, or below it. Globs then start at it. */
  readonly folder?: string;
  /** Ends the replay, which then reports what it has so far. `AbortSignal.timeout` bounds it in time. */
  readonly signal?: AbortSignal;
  /** From 0 to 1. */
  readonly onProgress?: (share: number) => void;
}

/** Runs rules and nudges over past sessions, newest first, so that the samples are recent. */
export async function replay(entries: Entries, options: ReplayOptions): Promise<ReplayReport> {
  const sessions = await findSessions(options);
  const run = new ReplayRun(
    entries,
    sessions.reduce((sum, { size }) => sum + size, 0),
    options,
  );
  for (const session of sessions) if (!options.signal?.aborted) await run.read(session);
  return {
    transcripts: options.folder ? run.sessionsInFolder : sessions.length,
    unreadable: run.unreadable,
    cancelled: options.signal?.aborted ?? false,
    ...resultsOf(entries, run.score.tally),
  };
}

class ReplayRun {
  readonly score: Scorekeeper;
  unreadable = 0;
  sessionsInFolder = 0;
  private bytesDone = 0;
  private pausedAt = 0;
  private readonly seenIds = new Set<string>();

  constructor(
    entries: Entries,
    private readonly totalBytes: number,
    private readonly options: ReplayOptions,
  ) {
    this.score = new Scorekeeper(entries, OFFLINE_CONTEXT);
  }

  async read(session: PastSession): Promise<void> {
    const { adapters, folder, signal } = this.options;
    const replayer = new SessionReplayer(this.score, OFFLINE_CONTEXT);
    const readings = readSession(session, formatOf(session, adapters), eventsNeededBy(this.score.active));
    const bytesBefore = this.bytesDone;
    this.bytesDone += session.size;
    let start: string | undefined;
    for await (const { entries, unreadable, offset = session.size } of readings) {
      this.unreadable += unreadable;
      for (const entry of entries) {
        const { cwd = start ?? NOWHERE.cwd } = entry;
        if (start === undefined && folder !== undefined) {
          if (!isWithin(folder, cwd)) return;
          this.sessionsInFolder++;
        }
        start ??= cwd;
        await replayer.add({ ...entry, places: placesOf(cwd, [folder ?? start]) }, this.counts(entry));
      }
      if (Date.now() - this.pausedAt >= PROGRESS_EVERY_MS) await this.pause(bytesBefore + offset);
      if (signal?.aborted) return;
    }
  }

  /** A session that was resumed or forked repeats entries, which count once. */
  private counts({ id, time }: PastEvents): boolean {
    const { since } = this.options;
    if (since && !(time && time >= since)) return false;
    if (id === undefined || id.length > 100) return true;
    if (this.seenIds.has(id)) return false;
    if (this.seenIds.size === MOST_IDS_KEPT) this.seenIds.clear();
    this.seenIds.add(id);
    return true;
  }

  /** A request to cancel is heard only when the event loop turns. */
  private async pause(bytes: number): Promise<void> {
    this.options.onProgress?.(Math.min(1, bytes / this.totalBytes));
    await new Promise(setImmediate);
    this.pausedAt = Date.now();
  }
}
