import { stat } from "node:fs/promises";
import type { ListName } from "../../engine/config";
import type { State } from "./state";

/** Nobody reads the time more closely, and a rule may fire many times a second. */
const PRECISION_MS = 10_000;
/** A session's counts are of this many of its latest events in which something fired. */
const MOST_COUNTED = 10_000;

/** When a rule or a nudge last did something in a folder. It holds no text, and is kept even with no audit log. */
export interface LastFiring {
  readonly list: ListName;
  readonly id: string;
  readonly root: string;
  readonly time: number;
}

/** Stores when each rule and nudge last fired, and how often in each session. */
export class Firings {
  private readonly writtenAt = new Map<string, number>();
  private known?: { readonly changedAt?: number; readonly firings: readonly LastFiring[] };

  constructor(private readonly state: State) {}

  async record(list: ListName, ids: readonly string[], root: string, sessionId: string): Promise<void> {
    if (ids.length > 0 && sessionId !== "")
      await this.state.append("session-firings", sessionId, JSON.stringify([list, ...new Set(ids)]));
    for (const id of new Set(ids)) {
      const [key, time] = [JSON.stringify([list, id, root]), Date.now()];
      if (time - (this.writtenAt.get(key) ?? 0) < PRECISION_MS) continue;
      this.writtenAt.set(key, time);
      await this.state.set("fired", key, JSON.stringify({ list, id, root, time } satisfies LastFiring));
    }
  }

  /** Gives the number of texts or events on which an entry has fired in a session. */
  async countsIn(sessionId: string): Promise<(list: ListName, id: string) => number> {
    const counts = new Map<string, number>();
    for (const line of await this.state.appended("session-firings", sessionId, MOST_COUNTED)) {
      const [list, ...ids] = JSON.parse(line) as [ListName, ...string[]];
      for (const id of ids) counts.set(`${list} ${id}`, (counts.get(`${list} ${id}`) ?? 0) + 1);
    }
    return (list, id) => counts.get(`${list} ${id}`) ?? 0;
  }

  /** Newest first. They are read again only when their folder has changed, so a window can keep asking. */
  async read(): Promise<readonly LastFiring[]> {
    const changedAt = (await stat(this.state.folderOf("fired")).catch(() => undefined))?.mtimeMs;
    if (this.known && this.known.changedAt === changedAt) return this.known.firings;
    const firings = (await this.state.values("fired")).map((value) => JSON.parse(value) as LastFiring);
    this.known = { changedAt, firings: firings.sort((a, b) => b.time - a.time) };
    return firings;
  }
}
