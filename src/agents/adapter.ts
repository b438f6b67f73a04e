import type { PastPrompt } from "../assist/history";
import type { ContextUse } from "../assist/meter";
import type { Capabilities } from "../engine/capabilities";
import type { Config } from "../engine/config";
import type { AgentEvent, EventType } from "../engine/events/event";
import type { Outcome } from "../engine/events/outcome";
import type { JsonObject } from "../engine/json";
import type { SessionRecord } from "../engine/session/record";
import type { Request } from "../runtime/protocol/messages";

// The boundary between Copydesk and an agent. An adapter is all that knows an agent's payloads, tools and files.

/** What Copydesk knows of one agent while it runs. */
export interface Adapter {
  readonly name: string;
  readonly routes: readonly Route[];
  readonly transcripts?: TranscriptFormat;
  readonly promptHistory?: PromptHistory;
}

/** One way in which an agent's events reach Copydesk. */
export interface Route {
  readonly name: string;
  readonly capabilities: Capabilities;
  /** It starts a process for each event, which exits early if the saved filters say that no rule needs it. */
  readonly usesSavedFilters?: boolean;
  /** Undefined for a request that is not of this route. */
  decode(request: Request): Exchange | undefined;
}

/** The route of an agent that starts `copydesk hook --agent NAME` for each event. */
export interface HookRoute extends Route {
  /** The agent's names for the events that need a hook. */
  readonly events: readonly string[];
  /** Runs in the hook's own process, and adds what the payload lacks. `event` is that of `--event`. */
  receive(payload: JsonObject, event?: string): Promise<Omit<Request, "endpoint">>;
  /** An answer that only shows the user a notice. An answer that is a list is printed a line for each item. */
  tell(notice: string): unknown;
}

/** A decoded request, and the way to answer it. */
export interface Exchange {
  readonly events: readonly AgentEvent[];
  encode(outcome: Outcome): unknown;
  /** Why the payload gave no events, for `hook --explain`. */
  readonly problem?: string;
  /** The payload, if it is in Copydesk's public JSON. Users' programs get all its keys. */
  readonly payload?: JsonObject;
  /** The session record, if the payload brings its own. */
  readonly session?: SessionRecord;
}

/** Where an agent keeps its transcripts, and how to read them. */
export interface TranscriptFormat {
  folder(configDir: string): string;
  /** The folder with the transcripts of a session's subagents. */
  subagentFolder?(transcriptPath: string): string;
  /** The sessions in a file or below a folder. By default, they are all its `.jsonl` files. */
  find?(path: string): Promise<StoredSession[]>;
  /** The rows of a session that is not stored as lines of JSON, each as JSON. `next` is how far it has got, of `size`. */
  linesOf?(session: StoredSession): AsyncIterable<readonly { bytes: Buffer; next?: number }[]>;
  /** A reader for one file. Rows that give none of the wanted events are not parsed. */
  createReader(wanted: readonly EventType[]): TranscriptReader;
  /** The size of the last request to the model. */
  lastRequest?(transcriptPath: string): Promise<Omit<ContextUse, "window"> | undefined>;
}

/** A transcript on disk. */
export interface StoredSession {
  readonly path: string;
  readonly size: number;
  readonly changedAt: number;
  /** Names one session of a file that holds many, such as a database. */
  readonly id?: string;
}

/** Turns the lines of one transcript into the events that the live session would have sent. */
export interface TranscriptReader {
  /** Throws if the line is wanted and cannot be parsed. */
  read(line: Buffer): PastEvents[];
  /** What was waiting for further lines. */
  end(): PastEvents[];
  /** A tool's call has been read, and its result has not. A later reader has to start before that call. */
  readonly hasOpenCalls: boolean;
}

/** The events of one entry of a transcript, such as the text blocks of one response. */
export interface PastEvents {
  readonly events: readonly AgentEvent[];
  readonly time?: Date;
  /** The folder that the shell was in, and its git branch. */
  readonly cwd?: string;
  readonly branch?: string;
  /** A session that was resumed or forked repeats entries under the same id. */
  readonly id?: string;
  /** With the result of a write: the file's text before it, or null if the file was new. */
  readonly fileBefore?: string | null;
}

/** The prompts that the user has typed into an agent. */
export interface PromptHistory {
  /** The file that changes when they do. */
  path(configDir: string): string;
  read(configDir: string): Promise<PastPrompt[]>;
}

/** Puts Copydesk into an agent, and finds what is wrong with it. It is apart from `Adapter`, which loads for every event. */
export interface Installer {
  /** Installs a route, by default the agent's best. It gives what to tell the user. */
  connect(
    configDir: string,
    options: { readonly route?: string; readonly projectRoot?: string },
  ): Promise<string[]>;
  /** Removes all that `connect` wrote into the agent, and names what it removed. */
  disconnect(configDir: string): Promise<string[]>;
  /** The routes that are installed for a folder, or with none given, for any. */
  installedRoutes(configDir: string, folder?: string): Promise<string[]>;
  /** Brings what is installed up to this release, and connects nothing new. */
  reinstall(configDir: string, folder?: string): Promise<void>;
  /** `canRun` is false if the installed copy of Copydesk is broken. */
  diagnose(target: DoctorTarget, config: Config, canRun: boolean): Promise<AgentDiagnosis>;
  /** Connects another route where the installed one cannot work. It says what it did, if anything. */
  fallBack?(target: DoctorTarget, problems: readonly Obstacle[]): Promise<string | undefined>;
  /** The codes of the problems that `reinstall` may fix. */
  readonly fixedByReinstalling: readonly string[];
}

/** What `doctor` examines. */
export interface DoctorTarget {
  readonly configDir: string;
  readonly folder: string;
  /** The program that starts the agent. */
  readonly client: string;
}

/** Something that keeps a route from working. These names are public, through `doctor --json`. */
export interface Obstacle {
  readonly code: string;
  /** The cause, and how to fix it. */
  readonly message: string;
  /** The file to change, if there is one. */
  readonly file?: string;
}

/** What `doctor` found out about one agent. */
export interface AgentDiagnosis {
  readonly problems: readonly Obstacle[];
  /** The agent's version, if it was run. */
  readonly version?: string;
  /** The route that it was seen to use. */
  readonly live?: string;
  /** Those of the live route, or where none could be tried, of the one that the files point to. */
  readonly capabilities?: Capabilities;
  /** What was tried and seen, as lines for the user. */
  readonly summary?: readonly string[];
  /** What could not be tried, each as the end of a sentence. */
  readonly untested?: readonly string[];
}
