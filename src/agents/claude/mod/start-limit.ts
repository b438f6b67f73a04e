const MOST_STARTS = 3;
const PERIOD_MS = 60_000;

/** Keeps a process that dies at once from being started in a loop. */
export class StartLimit {
  private times: number[] = [];

  /** Counts the start, if it says yes. */
  allowsOneMore(): boolean {
    const now = Date.now();
    this.times = this.times.filter((time) => now - time < PERIOD_MS);
    if (this.times.length === MOST_STARTS) return false;
    this.times.push(now);
    return true;
  }
}
