import { stat } from "node:fs/promises";
import type { ListName } from "../../engine/config";
import type { State } from "./state";

/** Nobody reads the time more closely, and a rule may fire many times a second. */
const PRECISION_MS = 10_000;

/** When a rule or a nudge last did something in a folder. It holds no text, and is kept even with no audit log. */
export interface LastFiring {
  readonly list: ListName;
  readonly id: string;
  readonly root: string;
  readonly time: number;
}

/** Stores when each rule and nudge last fired. */
export class Firings {
  private readonly writtenAt = new Map<string, number>();
  private known?: { readonly changedAt?: number; readonly firings: readonly LastFiring[] };

  constructor(private readonly state: State) {}

  async record(list: ListName, ids: readonly string[], root: string): Promise<void> {
    for (const id of new Set(ids)) {
      const [key, time] = [JSON.stringify([list, id, root]), Date.now()];
      if (time - (this.writtenAt.get(key) ?? 0) < PRECISION_MS) continue;
      this.writtenAt.set(key, time);
      await this.state.set("fired", key, JSON.stringify({ list, id, root, time } satisfies LastFiring));
    }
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
