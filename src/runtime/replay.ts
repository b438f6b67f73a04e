import type { PastEvents, TranscriptFormat, TranscriptReader } from "../agents/adapter";
import { Replayer } from "../engine/replay/replayer";
import type { ReplayReport } from "../engine/replay/report";
import type { Rule } from "../engine/rule";
import { GAP, MOST_STEPS, type SessionStep } from "../engine/session/record";
import { needsSession, STEP_EVENTS, stepOf } from "../engine/session/steps";
import { NOWHERE } from "../engine/shell/paths";
import { errorCode } from "./files";
import { OFFLINE_CONTEXT } from "./offline-context";
import { placesOf } from "./project-files";
import type { Transcript } from "./transcripts/files";
import { linesFrom } from "./transcripts/lines";

const PROGRESS_EVERY_MS = 200;
const MOST_IDS_KEPT = 200_000;

/** Which transcripts' entries to replay, and how to follow and stop the work. */
export interface ReplayOptions {
  readonly format: TranscriptFormat;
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
  options: ReplayOptions,
): Promise<ReplayReport> {
  const { since, signal } = options;
  const transcripts = found
    .filter(({ changedAt }) => !since || changedAt >= since.getTime())
    .sort((a, b) => b.changedAt - a.changedAt);
  const run = new ReplayRun(
    rules,
    transcripts.reduce((sum, { size }) => sum + size, 0),
    options,
  );
  for (const transcript of transcripts) if (!signal.aborted) await run.read(transcript);
  return {
    transcripts: transcripts.length,
    unreadable: run.unreadable,
    cancelled: signal.aborted,
    ...run.replayer.results(),
  };
}

class ReplayRun {
  readonly replayer: Replayer;
  unreadable = 0;
  private bytesDone = 0;
  private pausedAt = 0;
  private readonly seenReplies = new Set<string>();
  /** Those of the transcript that is being read. */
  private steps: SessionStep[] = [];
  /** The folder in which its session started. */
  private root?: string;

  constructor(
    private readonly rules: readonly Rule[],
    private readonly totalBytes: number,
    private readonly options: ReplayOptions,
  ) {
    this.replayer = new Replayer(rules, OFFLINE_CONTEXT);
  }

  async read({ path, size }: Transcript): Promise<void> {
    const reader = this.options.format.createReader(
      needsSession({ rules: this.rules }) ? ["reply", ...STEP_EVENTS] : ["reply"],
    );
    this.steps = [];
    this.root = undefined;
    try {
      for await (const lines of linesFrom(path)) {
        for (const { bytes, next = size } of lines) {
          for (const entry of this.entriesIn(bytes, reader)) await this.add(entry);
          if (Date.now() - this.pausedAt >= PROGRESS_EVERY_MS) await this.pause(next);
          if (this.options.signal.aborted) return;
        }
      }
    } catch (error) {
      if (!errorCode(error)) throw error;
      this.unreadable++;
    }
    for (const entry of reader.end()) await this.add(entry);
    this.bytesDone += size;
  }

  private entriesIn(line: Buffer, reader: TranscriptReader): PastEvents[] {
    try {
      return reader.read(line);
    } catch {
      this.unreadable++;
      return [];
    }
  }

  private async add({ events, time, id, cwd = NOWHERE.cwd, branch }: PastEvents): Promise<void> {
    const places = placesOf(cwd, [(this.root ??= cwd)]);
    for (const event of events) {
      const step = await stepOf(event, time?.getTime() ?? 0, this.rules, { ...OFFLINE_CONTEXT, places });
      if (step && this.steps.push(step) > MOST_STEPS) this.steps.splice(0, 2, GAP);
    }
    const { since } = this.options;
    const blocks = events.filter((event) => event.type === "reply");
    if (blocks.length > 0 && this.isNew(id) && (!since || (time && time >= since)))
      await this.replayer.add(blocks, time, {
        places,
        branch,
        readSession: () => Promise.resolve({ steps: this.steps }),
      });
  }

  private isNew(id: string | undefined): boolean {
    if (id === undefined || id.length > 100) return true;
    if (this.seenReplies.has(id)) return false;
    if (this.seenReplies.size === MOST_IDS_KEPT) this.seenReplies.clear();
    this.seenReplies.add(id);
    return true;
  }

  /** A request to cancel is heard only when the event loop turns. */
  private async pause(bytesInFile: number): Promise<void> {
    this.options.onProgress(Math.min(1, (this.bytesDone + bytesInFile) / this.totalBytes));
    await new Promise(setImmediate);
    this.pausedAt = Date.now();
  }
}
