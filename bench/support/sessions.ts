import { readFileSync } from "node:fs";
import { claudeTranscripts } from "../../src/agents/claude/transcripts";
import type { AgentEvent, EventType } from "../../src/engine/events/event";
import { parseJsonOrUndefined } from "../../src/engine/json";
import { findTranscripts } from "../../src/runtime/transcripts/files";

/** One transcript, as the events that its session would have sent. */
export interface RealSession {
  readonly path: string;
  readonly cwd?: string;
  readonly events: readonly AgentEvent[];
}

export async function* sessionsIn(folder: string, wanted: readonly EventType[]): AsyncGenerator<RealSession> {
  for (const { path } of await findTranscripts(folder)) {
    const text = readFileSync(path, "utf8");
    const reader = claudeTranscripts.createReader(wanted);
    const entries = text
      .split("\n")
      .flatMap((row) => (parseJsonOrUndefined(row) ? reader.read(Buffer.from(row)) : []));
    const events = [...entries, ...reader.end()].flatMap((entry) => entry.events);
    yield { path, cwd: /"cwd":"([^"]+)"/.exec(text)?.[1], events };
  }
}
