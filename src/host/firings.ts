import { stat } from "node:fs/promises";
import type { ListName } from "../core/rules/schema";
import type { State } from "./state";

/** When a rule or a nudge last did something in a folder. It holds no text, and is kept even with no audit log. */
export interface LastFiring {
  readonly list: ListName;
  readonly id: string;
  readonly root: string;
  readonly time: number;
}

export async function recordFirings(
  state: State,
  root: string,
  list: ListName,
  ids: readonly string[],
): Promise<void> {
  const firings = [...new Set(ids)].map((id): LastFiring => ({ list, id, root, time: Date.now() }));
  await Promise.all(
    firings.map((each) => state.set("fired", JSON.stringify([list, each.id, root]), JSON.stringify(each))),
  );
}

/** Reads the firings again only when their folder has changed, so that a window can keep asking. */
export class FiringReader {
  private last?: { readonly changedAt?: number; readonly firings: readonly LastFiring[] };

  constructor(private readonly state: State) {}

  /** Newest first. */
  async read(): Promise<readonly LastFiring[]> {
    const changedAt = (await stat(this.state.folderOf("fired")).catch(() => undefined))?.mtimeMs;
    if (this.last && this.last.changedAt === changedAt) return this.last.firings;
    const firings = (await this.state.values("fired")).map((value) => JSON.parse(value) as LastFiring);
    this.last = { changedAt, firings: firings.sort((a, b) => b.time - a.time) };
    return firings;
  }
}
