import { ReplyReader, type Transcript } from "../agents/claude/transcripts";
import { Replayer } from "../engine/replay/replayer";
import type { ReplayReport } from "../engine/replay/report";
import type { Rule } from "../engine/rule";
import { OFFLINE_PORTS } from "./offline-ports";

const PROGRESS_EVERY_MS = 200;

export interface ReplayOptions {
  readonly since?: Date;
  /** Ends the replay, which then reports what it has so far. */
  readonly signal: AbortSignal;
  /** From 0 to 1. */
  readonly onProgress: (share: number) => void;
}

/** Runs rules over the replies in transcripts, newest file first, so that the samples are recent. */
export async function replay(
  rules: readonly Rule[],
  found: readonly Transcript[],
  { since, signal, onProgress }: ReplayOptions,
): Promise<ReplayReport> {
  const transcripts = found
    .filter(({ changedAt }) => !since || changedAt >= since.getTime())
    .sort((a, b) => b.changedAt - a.changedAt);
  const bytes = transcripts.reduce((sum, { size }) => sum + size, 0);
  let toldAt = 0;
  const reader: ReplyReader = new ReplyReader(() => {
    if (Date.now() - toldAt < PROGRESS_EVERY_MS) return;
    toldAt = Date.now();
    onProgress(Math.min(1, reader.bytesRead / bytes));
  });
  const replayer = new Replayer(rules, OFFLINE_PORTS);
  let pausedAt = Date.now();
  for (const { path } of transcripts) {
    if (signal.aborted) break;
    for await (const reply of reader.repliesIn(path)) {
      if (!since || (reply.time && reply.time >= since)) await replayer.add(reply);
      if (Date.now() - pausedAt < PROGRESS_EVERY_MS) continue;
      // A request to cancel is heard only when the event loop turns.
      await new Promise(setImmediate);
      pausedAt = Date.now();
      if (signal.aborted as boolean) break;
    }
  }
  const { unreadable } = reader;
  return { transcripts: transcripts.length, unreadable, cancelled: signal.aborted, ...replayer.results() };
}
