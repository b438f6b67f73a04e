import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import type { Nudge } from "../../engine/nudges/nudge";
import type { Entries } from "../../engine/replay/coverage";
import type { Tally } from "../../engine/replay/tally";
import type { Rule } from "../../engine/rule";
import type { PastSession } from "./history";
import type { ReplayOptions, Share } from "./session-walker";

/** Keeps a thread's garbage small. The most that it holds at once is a few rows of a transcript. */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 16 };

type SentRule = Pick<Rule, "keys" | "origin" | "outer">;

/** A share of a replay, as plain data for another thread. Any message to that thread cancels it. */
export interface ReplayTask extends Pick<ReplayOptions, "since" | "folder"> {
  readonly rules: readonly SentRule[];
  readonly masks: readonly SentRule[];
  readonly nudges: readonly Nudge[];
  readonly sessions: readonly PastSession[];
  readonly share: Share;
}

export async function replayInThread(
  { rules, nudges, masks = [] }: Entries,
  sessions: readonly PastSession[],
  { since, folder, signal }: ReplayOptions,
  share: Share,
): Promise<Tally> {
  const toSend = ({ keys, origin, outer }: Rule): SentRule => ({ keys, origin, outer });
  const workerData: ReplayTask = {
    rules: rules.map(toSend),
    masks: masks.map(toSend),
    nudges,
    sessions,
    share,
    since,
    folder,
  };
  const worker = new Worker(join(__dirname, "replay-thread.js"), {
    workerData,
    resourceLimits: RESOURCE_LIMITS,
  });
  const cancel = (): void => worker.postMessage("cancel");
  if (signal?.aborted) cancel();
  signal?.addEventListener("abort", cancel);
  try {
    const [tally] = (await once(worker, "message")) as [Tally];
    return tally;
  } finally {
    signal?.removeEventListener("abort", cancel);
    await worker.terminate();
  }
}
