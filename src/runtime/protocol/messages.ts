import type { HookAnswer } from "../../agents/hook-json/events";
import type { Completion } from "../../assist/completion";
import type { ContextUse } from "../../assist/meter";
import type { Decision } from "../../config/schema/rule";
import type { Redraft } from "../../engine/review/redraft";
import type { Progress } from "../../engine/review/stream";
import type { Range } from "../../engine/text/range";
import { PROTOCOL } from "./hosts";

export type { ContextUse, Decision, HookAnswer, Progress, Redraft };

export const LARGEST_EVENT = 32 * 1024 * 1024;
export const EVENT_TOO_LARGE = "The event is larger than the limit of 32 MB.";

export const TOKEN_HEADER = "x-copydesk-token";

/** The mod sets this to its session's id. The bridge stays silent for that session. */
export const MOD_SESSION_VARIABLE = "COPYDESK_MOD_SESSION";

/** `doctor` sets this to a folder. A route that works writes a file of its name there, and does nothing else. */
export const PROOF_VARIABLE = "COPYDESK_PROOF";

export type ModelAnswer = { readonly text: string } | { readonly error: string };

/** Who is asking. A host remembers nothing of one request in the next. */
export interface Caller {
  readonly via: "mod" | "hook";
  readonly session_id: string;
  readonly cwd: string;
  readonly transcript_path?: string;
  readonly permission_mode?: string;
  /** The client's `CLAUDE_CODE_ENTRYPOINT`, which tells Anthropic's VS Code panel from a terminal. */
  readonly entrypoint?: string;
  /** From the mod, if a nudge asks for it. */
  readonly context?: ContextUse;
  /** For users' handlers. It is never logged. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** What the model calls that this request needed have given so far, in order. */
  readonly modelAnswers?: readonly ModelAnswer[];
}

/** What the mod must get, and then ask again with. */
export type Need =
  | { readonly kind: "environment" }
  | { readonly kind: "model"; readonly model: string; readonly prompt: string };

/** Text on its way to the model. */
export type Inbound = "prompt" | "tool-output";

/** What the rules in force need from the mod. */
export interface Policy {
  readonly mode: "pass" | "stream" | "hold";
  /** The channels and the client's events that matter. The mod sends no others. */
  readonly wants: readonly string[];
  /** The channels whose text is withheld when no host can review it. */
  readonly failsClosed: readonly string[];
  readonly notices: readonly string[];
}

/** One text block of a response, as far as it has come. */
export interface DraftRequest {
  readonly text: string;
  readonly progress: Progress;
  readonly message_id: string;
  /** How many pieces of it have been released. */
  readonly index: number;
  readonly agent_id?: string;
  /** Present once the block is whole. */
  readonly end?: {
    readonly isLast: boolean;
    readonly sources: readonly string[];
    readonly redraftsMade: number;
    readonly canRedraft: boolean;
  };
}

export interface DraftAnswer {
  /** The text to show next. */
  readonly release: string;
  readonly progress: Progress;
  readonly notices: readonly string[];
  /** Nothing more will be released before the block is whole. */
  readonly holdsRest?: boolean;
  /** `release` is a notice, and the rest of the block is never shown. */
  readonly isWithheld?: boolean;
  readonly redraft?: Redraft;
  /** Says that the text was let through against a rule. */
  readonly caveat?: string;
}

export interface InboundRequest {
  readonly channel: Inbound;
  readonly texts: readonly string[];
  /** The client's own words are mixed in, so only secrets and personal data are looked for. */
  readonly guardsOnly?: boolean;
}

export interface InboundAnswer {
  /** A text that is denied is replaced by its notice. */
  readonly texts: readonly string[];
  readonly denial?: { readonly reason: string; readonly handsBack: boolean };
  readonly notices: readonly string[];
}

export interface TypingRequest {
  readonly input: string;
  readonly cursor: number;
  readonly context?: ContextUse;
  /** Rises with each change, since requests can overtake each other. */
  readonly serial?: number;
}

/** Help for the prompt box. It is empty when a later change has overtaken its request. */
export interface Hint {
  readonly status?: string;
  readonly underlines?: readonly Range[];
  readonly suggestion?: { readonly text: string; readonly cursor: number };
  /** Why something is missing, for the client's debug log. */
  readonly dropped?: readonly string[];
}

export interface Routes {
  /** An event as `copydesk hook` takes it. */
  hook: { body: unknown; answer: HookAnswer };
  policy: { body: object; answer: Policy };
  draft: { body: DraftRequest; answer: DraftAnswer };
  inbound: { body: InboundRequest; answer: InboundAnswer };
  /** Answered only once typing has paused. */
  typing: { body: TypingRequest; answer: Hint };
  complete: { body: { readonly token: string }; answer: readonly Completion[] };
  /** With no context, the session has ended. */
  context: { body: { readonly context?: ContextUse }; answer: object };
}

export type Route = keyof Routes;

/** Each route is a POST of this as JSON. A status of 400 or more has a line of text as its body. */
export interface Request<R extends Route = Route> {
  readonly caller: Caller;
  readonly body: Routes[R]["body"];
}

export type Response<R extends Route = Route> =
  { readonly answer: Routes[R]["answer"] } | { readonly need: Need };

export function pathOf(route: Route): string {
  return `/v${PROTOCOL}/${route}`;
}
