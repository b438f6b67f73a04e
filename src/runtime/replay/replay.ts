import { availableParallelism } from "node:os";
import type { Entries } from "../../engine/replay/coverage";
import { eventsNeededBy, SessionReplayer } from "../../engine/replay/replayer";
import type { ReplayReport } from "../../engine/replay/report";
import { Scorekeeper } from "../../engine/replay/scorekeeper";
import { addTally, resultsOf, type Tally } from "../../engine/replay/tally";
import { OFFLINE_CONTEXT } from "../offline-context";
import { findSessions, type PastSession } from "./history";
import { type ReplayOptions, SessionWalker, type Share } from "./session-walker";
import { replayInThread } from "./thread";

export type { ReplayOptions };

/** Below this, a second thread costs more to start and warm up than it saves. */
const LEAST_BYTES_FOR_A_THREAD = 30_000_000;

/** Runs rules and nudges over past sessions, newest first, so that the samples are recent. */
export async function replay(entries: Entries, options: ReplayOptions): Promise<ReplayReport> {
  const notes: string[] = [];
  const sessions = await findSessions({ ...options, onNote: (note) => notes.push(note) });
  const isLarge = sessions.reduce((sum, { size }) => sum + size, 0) > LEAST_BYTES_FOR_A_THREAD;
  // A third thread would take more memory than its speed is worth.
  const of = isLarge && availableParallelism() > 1 ? 2 : 1;
  const other = { index: 1, of };
  const [{ tally, walker }, otherTally] = await Promise.all([
    replayShare(entries, sessions, options, { index: 0, of }),
    of > 1 ? replayInThread(entries, sessions, options, other) : undefined,
  ]);
  if (otherTally) addTally(tally, otherTally);
  return {
    transcripts: options.folder ? walker.sessionsInFolder : sessions.length,
    unreadable: walker.unreadable,
    notes,
    cancelled: options.signal?.aborted ?? false,
    ...resultsOf(entries, tally),
  };
}

/** Each thread reads every session, since a reply is held against all that came before it, and counts its share. */
export async function replayShare(
  entries: Entries,
  sessions: readonly PastSession[],
  options: ReplayOptions,
  share: Share,
): Promise<{ tally: Tally; walker: SessionWalker }> {
  const score = new Scorekeeper(entries, OFFLINE_CONTEXT);
  const walker = new SessionWalker(sessions, options, share);
  await walker.walk(eventsNeededBy(score.active), () => {
    const replayer = new SessionReplayer(score, OFFLINE_CONTEXT);
    return (entry, counts) => replayer.add(entry, counts);
  });
  return { tally: score.tally, walker };
}
