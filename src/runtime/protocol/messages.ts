import type { Completion } from "../../assist/completion";
import type { ContextUse } from "../../assist/meter";
import type { AgentEvent } from "../../engine/events/event";
import type { Outcome } from "../../engine/events/outcome";
import type { ModelAnswers, ModelCall } from "../../engine/review/context";
import type { Hint, TypingRequest } from "./typing";
import type { SlashAnswer, SlashCommand } from "./slash-command";
import { PROTOCOL } from "./versions";

// What a route and a host say to each other.

export const LARGEST_EVENT = 32 * 1024 * 1024;
export const EVENT_TOO_LARGE = "The event is larger than the limit of 32 MB.";

export const TOKEN_HEADER = "x-copydesk-token";

/** With this header, a host sends "102 Processing" for as long as it works on the request. */
export const PROGRESS_HEADER = "x-copydesk-progress";

/** Who is asking. A host remembers nothing of one request in the next. */
export interface Caller {
  readonly sessionId: string;
  /** The folder whose rules apply. */
  readonly cwd: string;
  /** Where the agent's shell is, and where the session started, if those are known. */
  readonly shellFolder?: string;
  readonly sessionRoot?: string;
  readonly transcriptPath?: string;
  readonly permissionMode?: string;
  /** The agent will not show the notices of an answer, so a window that serves it should. */
  readonly hidesNotices?: boolean;
  /** The user has paused Copydesk in this session, so only what is locked applies. */
  readonly isPaused?: boolean;
  /** From a route that can ask the agent. For others, the transcript is read. */
  readonly context?: ContextUse;
  /** For users' programs. It is never logged. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** For the session record alone. They are added to it before it is read. */
  readonly earlierResults?: readonly EarlierResult[];
  /** What the model calls that this request needed have given so far. */
  readonly modelAnswers?: ModelAnswers;
}

/** A tool's result that the route did not send in a request of its own. */
export interface EarlierResult {
  readonly event: AgentEvent<"tool-result">;
  readonly time: number;
  readonly shellFolder: string;
}

/** What the caller must get, and then ask again with. */
export type CallerNeed = { readonly kind: "environment" } | ({ readonly kind: "model" } & ModelCall);

/** The body and the answer of each of a host's endpoints. */
export interface Endpoints {
  /** A payload as `copydesk hook` takes it, which the host decodes. */
  hook: { body: unknown; answer: object };
  /** Events that the route has decoded by itself. */
  events: { body: { readonly events: readonly AgentEvent[] }; answer: Outcome };
  /** Answered only once typing has paused. */
  typing: { body: TypingRequest; answer: Hint };
  /** Adds a word to those that are never typos. */
  "add-word": { body: { readonly word: string }; answer: object };
  complete: { body: { readonly token: string }; answer: readonly Completion[] };
  /** The user has typed `/copydesk`. */
  command: { body: { readonly command: SlashCommand }; answer: SlashAnswer };
}

/** The name of an endpoint. */
export type Endpoint = keyof Endpoints;

/** It is sent as a POST to the endpoint's path, with the rest as JSON. A status of 400 or more has a line of text as its body. */
export interface Request {
  readonly endpoint: string;
  readonly caller: Caller;
  readonly body: unknown;
}

/** A host's answer, or what it lacks for one. */
export type Response<Answer = unknown> = { readonly answer: Answer } | { readonly need: CallerNeed };

export function pathOf(endpoint: string): string {
  return `/v${PROTOCOL}/${endpoint}`;
}

/** A line that `copydesk host --stdio` reads. */
export interface PipeRequest {
  readonly id: number;
  readonly request: Request;
}

/** The line that it prints for one. */
export type PipeAnswer = { readonly id: number } & (
  { readonly response: Response } | { readonly error: string }
);
