import type { Capabilities } from "../capabilities";
import type { ListName } from "../config";
import type { HandlerContext } from "../handlers/apply";
import type { Nudge, NudgeEvent } from "../nudges/nudge";
import type { AuditEntry } from "../review/audit-entry";
import type { ChangedText } from "../review/changes";
import type { ReviewContext } from "../review/context";
import type { Places } from "../shell/paths";
import type { AgentEvent } from "./event";
import type { Outcome } from "./outcome";

/** What the engine keeps from one event to the next. */
export type StoreKind = "told" | "starts" | "redrafts" | "questions" | "postponed" | "display";

/** Port: small values that outlive a process. Each call is atomic among all processes. */
export interface Store {
  get(kind: StoreKind, key: string): Promise<string | undefined>;
  /** Says whether the value was stored. */
  set(kind: StoreKind, key: string, value: string): Promise<boolean>;
  delete(kind: StoreKind, key: string): Promise<void>;
  /** True for the first caller with this key. */
  claim(kind: StoreKind, key: string): Promise<boolean>;
  /** Adds one to a counter, and gives the new count. */
  increment(key: string): Promise<number>;
  count(key: string): Promise<number>;
  reset(key: string): Promise<void>;
}

/** Port: the audit log, and when each entry last fired. Nothing waits for these, and they never throw. */
export interface Recorder {
  audit(entry: () => Promise<Omit<AuditEntry, "version" | "time" | "session" | "cwd">>): void;
  fired(list: ListName, ids: readonly string[]): void;
}

/** How a process ended. */
export interface ProcessOutcome {
  readonly exitCode: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** All that the engine needs to handle the events of one request. The runtime makes it. */
export interface EventContext extends ReviewContext, HandlerContext {
  readonly capabilities: Capabilities;
  readonly sessionId: string;
  readonly places: Places;
  /** The project's root, or else the session's folder. */
  readonly root: string;
  /** Mistakes in the rule files, and what waits for trust. The user is told each once in a session. */
  readonly ruleFileNotices: readonly string[];

  readonly store: Store;
  readonly recorder: Recorder;
  /** Hears of each text of a reply that was fixed, sent back or withheld. */
  readonly onChange?: (change: ChangedText) => void;
  readonly readFile: NonNullable<ReviewContext["readFile"]>;
  /** From `root`. For a folder, the time of its newest entry. Undefined for what does not exist. */
  readonly changedAt: (path: string) => Promise<number | undefined>;
  /** How full the model's context is, if that is known. */
  readonly contextPercent: () => Promise<number | undefined>;
  /** Runs a nudge's shell line, with the event on its standard input. */
  readonly runCommand: (line: string, nudge: Nudge, event: NudgeEvent) => Promise<ProcessOutcome>;
  /** The typing help of `src/assist`. */
  readonly suggest: (event: AgentEvent<"typing">) => Promise<Outcome>;
  readonly sleep: (ms: number) => Promise<void>;
}
