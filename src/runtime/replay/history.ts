import type { Adapter, PastEvents, StoredSession, TranscriptFormat } from "../../agents/adapter";
import type { EventType } from "../../engine/events/event";
import { InputError, messageOf } from "../../engine/limits";
import { errorCode } from "../files";
import { cannotRead } from "../text-input";
import { findTranscripts } from "../transcripts/files";
import { linesFrom } from "../transcripts/lines";

/** A stored session, and the agent that wrote it. */
export interface PastSession extends StoredSession {
  readonly agent: string;
}

/** Where to look for past sessions. */
export interface History {
  /** Those without transcripts are passed over. */
  readonly adapters: readonly Adapter[];
  readonly configDir: string;
  /** Files or folders of transcripts, in place of each agent's own folder. */
  readonly paths?: readonly string[];
  readonly since?: Date;
  /** Told why an agent's sessions could not be read. */
  readonly onNote?: (note: string) => void;
}

/** What a part of a transcript holds, and how far into the file it reaches. */
export interface Reading {
  readonly entries: readonly PastEvents[];
  readonly unreadable: number;
  readonly offset?: number;
}

/** The adapters that have transcripts of their own. */
export function withTranscripts(adapters: readonly Adapter[]): Adapter[] {
  return adapters.filter(
    ({ transcripts }, i) =>
      transcripts && adapters.findIndex((each) => each.transcripts === transcripts) === i,
  );
}

export function formatOf({ agent }: PastSession, adapters: readonly Adapter[]): TranscriptFormat {
  return adapters.find(({ name }) => name === agent)?.transcripts as TranscriptFormat;
}

/** The sessions that were written to in the period, newest first. */
export async function findSessions({
  adapters,
  configDir,
  paths = [],
  since,
  onNote,
}: History): Promise<PastSession[]> {
  const agents = withTranscripts(adapters);
  const inOwnFolder = (adapter: Adapter): Promise<PastSession[]> =>
    sessionsIn(adapter.transcripts?.folder(configDir) ?? "", adapter).catch((error: unknown) => {
      // For an agent that was asked for by name, there is nothing else to report.
      if (error instanceof InputError && agents.length === 1) throw error;
      if (errorCode(error) !== "ENOENT")
        onNote?.(`The sessions of ${adapter.name} were left out: ${messageOf(error)}`);
      return [];
    });
  const found = await Promise.all(
    paths.length === 0 ? agents.map(inOwnFolder) : paths.map((path) => sessionsOfAnyAgent(path, agents)),
  );
  return found
    .flat()
    .filter(({ changedAt }) => !since || changedAt >= since.getTime())
    .sort((a, b) => b.changedAt - a.changedAt);
}

/** A session's entries, line by line. A line or a file that cannot be read is counted, and passed over. */
export async function* readSession(
  session: PastSession,
  format: TranscriptFormat,
  wanted: readonly EventType[],
): AsyncGenerator<Reading> {
  const reader = format.createReader(wanted);
  try {
    for await (const lines of format.linesOf?.(session) ?? linesFrom(session.path)) {
      for (const { bytes, next: offset } of lines) {
        let entries: PastEvents[];
        try {
          entries = reader.read(bytes);
        } catch {
          yield { entries: [], unreadable: 1, offset };
          continue;
        }
        if (entries.length > 0) yield { entries, unreadable: 0, offset };
      }
    }
  } catch (error) {
    if (!errorCode(error) && !(error instanceof InputError)) throw error;
    yield { entries: [], unreadable: 1 };
  }
  yield { entries: reader.end(), unreadable: 0 };
}

async function sessionsIn(path: string, { name, transcripts }: Adapter): Promise<PastSession[]> {
  const found = await (transcripts?.find?.(path) ?? findTranscripts(path));
  return found.map((transcript) => ({ ...transcript, agent: name }));
}

/** A file that several agents could have written is the first one's whose reader finds something in it. */
async function sessionsOfAnyAgent(path: string, agents: readonly Adapter[]): Promise<PastSession[]> {
  const found = await Promise.all(agents.map((adapter) => sessionsIn(path, adapter))).catch(
    (error: unknown) => Promise.reject(cannotRead(path, error)),
  );
  const candidates = new Map<string, PastSession[]>();
  for (const session of found.flat()) {
    const key = `${session.path}\n${session.id ?? ""}`;
    candidates.set(key, [...(candidates.get(key) ?? []), session]);
  }
  const sessions: PastSession[] = [];
  for (const sameFile of candidates.values()) sessions.push(await firstReadable(sameFile, agents));
  return sessions;
}

async function firstReadable(
  candidates: readonly PastSession[],
  agents: readonly Adapter[],
): Promise<PastSession> {
  for (const session of candidates.length > 1 ? candidates : [])
    for await (const { entries } of readSession(session, formatOf(session, agents), ["prompt", "reply"]))
      if (entries.length > 0) return session;
  return candidates[0] as PastSession;
}
