import type { EarlierResult } from "../../../runtime/protocol/messages";

const MOST_WAITING = 20;
/** In characters of JSON. A result that a host would refuse must not take other requests with it. */
const LARGEST_WAITING = 100_000;

/** Results of tools that only the session record needs. They go along with the next request, which saves one for each. */
export class WaitingResults {
  private waiting: { readonly sessionId: string; readonly result: EarlierResult }[] = [];

  /** Says whether it was taken. */
  add(sessionId: string, result: EarlierResult): boolean {
    this.waiting = this.waiting.filter((each) => each.sessionId === sessionId);
    const fits = this.waiting.length < MOST_WAITING && JSON.stringify(result).length <= LARGEST_WAITING;
    if (fits) this.waiting.push({ sessionId, result });
    return fits;
  }

  /** Requests can overtake each other, so each carries all that no host has answered for. The record takes a step once. */
  of(sessionId: string): EarlierResult[] {
    return this.waiting.flatMap((each) => (each.sessionId === sessionId ? each.result : []));
  }

  delete(sent: readonly EarlierResult[]): void {
    this.waiting = this.waiting.filter(({ result }) => !sent.includes(result));
  }
}
