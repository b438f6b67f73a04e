import type { PastEvents } from "../../agents/adapter";
import type { EventType } from "../../engine/events/event";
import type { PastEntry } from "../../engine/replay/replayer";
import { isWithin, NOWHERE, type Places } from "../../engine/shell/paths";
import { placesOf } from "../path-places";
import { formatOf, type History, type PastSession, readSession } from "./history";

const PAUSE_EVERY_MS = 100;
const MOST_IDS_KEPT = 200_000;

/** Which sessions to replay, and how to follow and stop the work. */
export interface ReplayOptions extends Omit<History, "onNote"> {
  /** Only the sessions that started in this folder, or below it. Globs then start at it. */
  readonly folder?: string;
  /** Ends the replay, which then reports what it has so far. `AbortSignal.timeout` bounds it in time. */
  readonly signal?: AbortSignal;
  /** From 0 to 1. */
  readonly onProgress?: (share: number) => void;
}

/** The entries that one of several threads counts. They are dealt by id, so that an entry's repeats go to the same thread. */
export interface Share {
  readonly index: number;
  readonly of: number;
}

/** `counts` is false for an entry from before the period, a repeat, or another thread's. */
type Visit = (entry: PastEntry, counts: boolean) => Promise<void>;

/** Goes through the entries of past sessions, until it is cancelled. */
export class SessionWalker {
  unreadable = 0;
  sessionsInFolder = 0;
  private bytesDone = 0;
  private pausedAt = 0;
  private readonly seenIds = new Set<string>();

  constructor(
    private readonly sessions: readonly PastSession[],
    private readonly options: ReplayOptions,
    private readonly share: Share = { index: 0, of: 1 },
  ) {}

  /** `visitorOf` is called once for each session. */
  async walk(wanted: readonly EventType[], visitorOf: () => Visit): Promise<void> {
    const totalBytes = this.sessions.reduce((sum, { size }) => sum + size, 0);
    for (const session of this.sessions) {
      if (this.options.signal?.aborted) return;
      await this.walkOne(session, wanted, visitorOf(), totalBytes);
      this.bytesDone += session.size;
    }
  }

  private async walkOne(
    session: PastSession,
    wanted: readonly EventType[],
    visit: Visit,
    totalBytes: number,
  ): Promise<void> {
    const { adapters, folder, signal, onProgress } = this.options;
    let places: Places | undefined;
    let serial = 0;
    for await (const reading of readSession(session, formatOf(session, adapters), wanted)) {
      this.unreadable += reading.unreadable;
      for (const entry of reading.entries) {
        const { cwd = places?.cwd ?? NOWHERE.cwd } = entry;
        if (!places && folder !== undefined && !isWithin(folder, cwd)) return;
        if (!places) this.sessionsInFolder++;
        if (places?.cwd !== cwd) places = placesOf(cwd, places?.projects ?? [folder ?? cwd]);
        await visit({ ...entry, places }, this.counts(entry, serial++));
      }
      if (Date.now() - this.pausedAt >= PAUSE_EVERY_MS) {
        onProgress?.(Math.min(1, (this.bytesDone + (reading.offset ?? session.size)) / totalBytes));
        // A request to cancel is heard only when the event loop turns.
        await new Promise(setImmediate);
        this.pausedAt = Date.now();
      }
      if (signal?.aborted) return;
    }
  }

  /** A session that was resumed or forked repeats entries, which count once. */
  private counts({ id, time, events }: PastEvents, serial: number): boolean {
    const { since } = this.options;
    const { index, of } = this.share;
    if (since && !(time && time >= since)) return false;
    if (id === undefined || id.length > 100) return serial % of === index;
    // An agent may give a reply and its calls one id.
    const key = `${events[0]?.type ?? ""} ${id}`;
    if (checksum(id) % of !== index || this.seenIds.has(key)) return false;
    if (this.seenIds.size === MOST_IDS_KEPT) this.seenIds.clear();
    this.seenIds.add(key);
    return true;
  }
}

function checksum(id: string): number {
  let sum = 0;
  for (let i = 0; i < id.length; i++) sum += id.charCodeAt(i);
  return sum;
}
