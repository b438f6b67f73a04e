import type { ToolNames } from "../capabilities";
import type { Deadline } from "../deadline";
import type { AgentEvent } from "../events/event";
import type { JsonObject } from "../json";
import type { SessionRecord } from "../session/record";
import type { Places } from "../shell/paths";
import type { RunApart } from "../slow-work";

/** A prompt for a model. */
export interface ModelCall {
  /** A hash of the rest, by which its answer is found. */
  readonly key: string;
  readonly model: string;
  readonly prompt: string;
  /** The JSON Schema of the answer, for a client that can hold a model to one. */
  readonly schema: JsonObject;
  /** The ids of the rules that it is made for. */
  readonly rules: readonly string[];
  /** The user's own way to a model, for where the agent's sign-in is out of reach. */
  readonly command?: string;
  /** Where the command runs, if not in the nearest project. */
  readonly folder?: string;
}

/** What the disk says of a file. */
export interface FileFacts {
  readonly exists: boolean;
  /** Of the longest file of that name, if it is text. */
  readonly lines?: number;
}

/** What a model said and how many tokens that took, or why it said nothing, as the end of a sentence. */
export type ModelAnswer = { readonly text: string; readonly tokens?: number } | { readonly error: string };

/** Answers, by the key of their call. */
export type ModelAnswers = Readonly<Record<string, ModelAnswer>>;

/** All that a review needs beside the text and the rules. */
export interface ReviewContext {
  readonly deadline: Deadline;
  readonly now: () => Date;
  /** False for any text but the main agent's last message of a turn. True by default. */
  readonly isLast?: boolean;
  /** The text is a whole reply, and a tool call follows it. */
  readonly isMidTurn?: boolean;
  /** The text is the start of a stream. */
  readonly isUnfinished?: boolean;
  /** With `isUnfinished`: a check has suspected something, so the session is read after all. */
  readonly isSecondLook?: boolean;
  /** The text is a later part of a stream, and comes after this many words of prose. */
  readonly wordsBefore?: number;
  /** Every rule applies whatever its `when`, as when a text is masked for the log. */
  readonly ignoresConditions?: boolean;
  /** The event that the text came with. */
  readonly event?: AgentEvent;
  readonly places?: Places;
  /** The git branch, where it is not to be read from the disk. */
  readonly branch?: string;

  // Ports. Each is called only if a rule needs it, and is missing where there is no session or no disk.
  readonly readSession?: () => Promise<SessionRecord>;
  /** From `places.cwd`. Undefined for anything but a regular file. */
  readonly readFile?: (path: string) => Promise<string | undefined>;
  readonly exists?: (absolutePath: string) => Promise<boolean>;
  /** Finds files as a reply names them: from the project's root, or by the end of their path. One that cannot be told is left out. */
  readonly lookUpFiles?: (names: readonly string[]) => Promise<Readonly<Record<string, FileFacts>>>;

  readonly tools?: ToolNames;
  readonly modelAnswers?: ModelAnswers;
  /** Told of each answer that a review uses. */
  readonly onModelAnswer?: (call: ModelCall, answer: ModelAnswer) => void;
  /** For a process that serves several sessions. */
  readonly runApart?: RunApart;
  /** For `hook --explain`. */
  readonly trace?: (line: string) => void;
}
