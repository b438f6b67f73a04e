import type { ToolNames } from "../capabilities";
import type { CheckContext } from "../checks/check";
import type { Deadline } from "../deadline";
import { EMPTY_SESSION, type SessionRecord } from "../session/record";
import type { RunApart } from "../slow-work";

/** A prompt for a model. */
export interface ModelCall {
  /** A hash of the rest, by which its answer is found. */
  readonly key: string;
  readonly model: string;
  readonly prompt: string;
  /** The user's own way to a model, for where the agent's sign-in is out of reach. */
  readonly command?: string;
}

/** What a model said, or why it said nothing, as the end of a sentence. */
export type ModelAnswer = { readonly text: string } | { readonly error: string };

/** Answers, by the key of their call. */
export type ModelAnswers = Readonly<Record<string, ModelAnswer>>;

/** All that a review needs beside the text and the rules. The runtime gathers it first. */
export interface ReviewContext {
  readonly deadline: Deadline;
  readonly now: () => Date;
  /** False for any text but the main agent's last message of a turn. True by default. */
  readonly isLast?: boolean;
  /** The text is a whole reply, and a tool call follows it. */
  readonly isMidTurn?: boolean;
  readonly session?: SessionRecord;
  readonly tools?: ToolNames;
  readonly modelAnswers?: ModelAnswers;
  /** For a process that serves several sessions. */
  readonly runApart?: RunApart;
  /** For `hook --explain`. */
  readonly trace?: (line: string) => void;
}

export function checkContextOf({
  now,
  session = EMPTY_SESSION,
  tools = {},
  isMidTurn,
}: ReviewContext): CheckContext {
  return { now: now(), session, tools, isMidTurn };
}
