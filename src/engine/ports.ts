import type { Handler } from "../config/schema/handler";
import type { Deadline } from "./deadline";

// All that the engine needs from outside.

export interface ModelCall {
  readonly model: string;
  readonly prompt: string;
  /** The user's own way to a model, for where Claude Code's sign-in is out of reach. */
  readonly command?: string;
}

export interface ReviewPorts {
  readonly deadline: Deadline;
  readonly now: () => Date;
  readonly askModel: (call: ModelCall) => Promise<string>;
  /** For `hook --explain`. */
  readonly trace?: (line: string) => void;
}

export interface ProcessOutcome {
  readonly exitCode: number;
  readonly stdout: string;
  readonly stderr: string;
}

export interface Ports extends ReviewPorts {
  /** Rejects, with the cause as the end of a sentence, when the handler cannot start, hangs or floods. */
  readonly runHandler: (handler: Handler, payload: object) => Promise<ProcessOutcome>;
}

/** Thrown by a port whose caller has to supply something first. It is no failure, and passes through the engine. */
export class Postponed extends Error {}
