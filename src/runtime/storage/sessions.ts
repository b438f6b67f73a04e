import { stat } from "node:fs/promises";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { PastEvents, TranscriptFormat } from "../../agents/adapter";
import type { AgentEvent } from "../../engine/events/event";
import { MOST_STEPS, recordOf, type SessionRecord, type SessionStep } from "../../engine/session/record";
import { STEP_EVENTS } from "../../engine/session/steps";
import type { Caller } from "../protocol/messages";
import { findTranscripts } from "../transcripts/files";
import { linesFrom } from "../transcripts/lines";
import type { State } from "./state";

/** Of a transcript that has not been read before, only this much at its end is read. */
const TRANSCRIPT_TAIL_BYTES = 8 * 1024 * 1024;
const MOST_SUBAGENTS = 20;

/** Makes the step that an event stands for, with its secrets masked. */
export type ToStep = (event: AgentEvent, time: number, cwd?: string) => Promise<SessionStep | undefined>;

/** The steps that one transcript file has given so far. */
interface TranscriptProgress {
  readonly offset: number;
  readonly steps: readonly SessionStep[];
}

/**
 * Session records on disk. Steps that were seen live are appended to a file, which any number of processes
 * can do at once. The transcript supplies the rest, and is read on from where the last reading ended.
 */
export class Sessions {
  /** The steps that are still being added, by session. */
  private readonly adding = new Map<string, Promise<void>>();

  constructor(private readonly state: State) {}

  async add(sessionId: string, step: SessionStep | undefined): Promise<void> {
    if (step && sessionId !== "") await this.state.append("steps", sessionId, JSON.stringify(step));
  }

  /** Adds a step once the request at hand is answered, or needs the record. If that fails, the transcript supplies it. */
  addLater(sessionId: string, makeStep: () => ReturnType<ToStep>): void {
    const added = (this.adding.get(sessionId) ?? nextTurn())
      .then(async () => this.add(sessionId, await makeStep()))
      .catch(() => undefined)
      .then(() => {
        if (this.adding.get(sessionId) === added) this.adding.delete(sessionId);
      });
    this.adding.set(sessionId, added);
  }

  async read(
    { sessionId, transcriptPath }: Caller,
    format: TranscriptFormat | undefined,
    toStep: ToStep,
  ): Promise<SessionRecord> {
    await this.adding.get(sessionId);
    const live = (await this.state.appended("steps", sessionId, MOST_STEPS)).map(
      (line) => JSON.parse(line) as SessionStep,
    );
    if (!transcriptPath || !format) return recordOf(live);

    const folder = format.subagentFolder?.(transcriptPath);
    const ofSubagents = folder ? await findTranscripts(folder).catch(() => []) : [];
    const newest = ofSubagents.sort((a, b) => b.changedAt - a.changedAt).slice(0, MOST_SUBAGENTS);
    const paths = [transcriptPath, ...newest.map(({ path }) => path)];
    const past = await Promise.all(
      paths.map((path) => this.catchUp(path, format, reusing(live, toStep)).catch(() => [])),
    );
    return recordOf(merged(past.flat(), live));
  }

  private async catchUp(
    path: string,
    format: TranscriptFormat,
    toStep: ToStep,
  ): Promise<readonly SessionStep[]> {
    const file = await stat(path);
    if (!file.isFile()) return [];
    const stored = JSON.parse(
      (await this.state.get("transcripts", path)) ?? "null",
    ) as TranscriptProgress | null;
    // A file that has shrunk is another file.
    const known = stored && stored.offset <= file.size ? stored : { offset: 0, steps: [] };
    if (known.offset === file.size) return known.steps;

    const from = Math.max(known.offset, file.size - TRANSCRIPT_TAIL_BYTES);
    const { entries, offset } = await readEntries(path, from, format);
    const steps = [...known.steps];
    if (from > known.offset || entries.length > MOST_STEPS)
      steps.push({ kind: "gap", time: entries[0]?.time?.getTime() ?? 0 });
    for (const { events, time, cwd } of entries.slice(-MOST_STEPS)) {
      for (const event of events) {
        const step = await toStep(event, time?.getTime() ?? steps.at(-1)?.time ?? 0, cwd);
        if (step) steps.push(step);
      }
    }
    const progress: TranscriptProgress = { offset, ...recordOf(steps) };
    await this.state.set("transcripts", path, JSON.stringify(progress));
    return progress.steps;
  }
}

/** Live calls with no id cannot be known again, so the transcript then supplies only what came before them. */
function merged(past: readonly SessionStep[], live: readonly SessionStep[]): SessionStep[] {
  const firstUnnamed = live.find(({ kind, id }) => kind !== "prompt" && id === undefined)?.time ?? Infinity;
  const earlier = past.filter(({ time }) => time < firstUnnamed);
  const ids = new Set(earlier.map(({ id }) => id));
  return [...earlier, ...live.filter(({ id }) => id === undefined || !ids.has(id))];
}

function hasNoExit(step: SessionStep): boolean {
  return step.kind === "command" && step.runs.every(({ exit }) => exit === "unknown");
}

/** A step that was seen live is not made again from the transcript, unless only that has its exit code. */
function reusing(live: readonly SessionStep[], toStep: ToStep): ToStep {
  const known = new Map(live.filter((step) => !hasNoExit(step)).map((step) => [step.id, step]));
  return async (event, time, cwd) => {
    const step =
      event.type === "tool-result" && event.call.id !== undefined ? known.get(event.call.id) : undefined;
    return step ? { ...step, time } : toStep(event, time, cwd);
  };
}

/** The entries from an offset on, and the offset at which the next reading is to start. */
async function readEntries(
  path: string,
  from: number,
  format: TranscriptFormat,
): Promise<{ entries: PastEvents[]; offset: number }> {
  const reader = format.createReader(STEP_EVENTS);
  const entries: PastEvents[] = [];
  let offset = from;
  for await (const lines of linesFrom(path, from)) {
    for (const { bytes, next } of lines) {
      try {
        entries.push(...reader.read(bytes));
      } catch {
        // A row that the start of the tail goes through, or one that is still being written.
      }
      if (!reader.hasOpenCalls) offset = next ?? offset;
    }
  }
  return { entries, offset };
}
