import type { Attempt } from "../review/redraft";
import type { Progress } from "../review/stream";
import type { Decision } from "../review/verdict";
import type { ToolCall } from "./tool";

/** Where a piece stands in a message that comes in several. */
export interface Piece {
  readonly messageId: string;
  /** From 0. */
  readonly index: number;
  readonly isFinal: boolean;
}

/** The fields of each type of event. */
interface EventFields {
  /** A route that stays in the session asks which events to send. */
  subscribe: object;
  /** `lostContext` after the conversation was compacted or cleared. `cause` is the agent's own word, for users' commands. */
  "session-start": {
    readonly lostContext: boolean;
    readonly cause?: string;
    /** This route heard of the start too late to keep another from sending it too. */
    readonly mayBeHandled?: boolean;
  };
  "session-end": { readonly cause?: string };
  /** A prompt starts or joins a turn. Rules see its text in `incoming-text`. */
  prompt: { readonly text: string; readonly isTyped: boolean; readonly isMidTurn?: boolean };
  /** Text on its way to the model. With `guardsOnly`, the agent's own words are mixed in, so only guards read it. */
  "incoming-text": {
    readonly channel: "prompt" | "tool-output";
    readonly texts: readonly string[];
    readonly guardsOnly?: boolean;
  };
  /** A file is about to be sent to the model, by a route that cannot mask it. */
  attachment: { readonly path: string };
  /** The prose in the arguments of a tool that speaks to the user, before anyone has seen it. */
  "tool-message": { readonly texts: readonly string[]; readonly isProposal?: boolean };
  /** A tool is about to run. */
  "tool-call": { readonly call: ToolCall };
  /** A tool has run. Rules see its output in `incoming-text`, and `output` is only passed on to users' commands. */
  "tool-result": {
    readonly call: ToolCall;
    readonly failed?: boolean;
    /** A gate or the user stopped it, so it never ran. */
    readonly wasRefused?: boolean;
    /** It goes on in the background. */
    readonly isUnfinished?: boolean;
    readonly output?: unknown;
    /** What it printed. */
    readonly text?: string;
  };
  /** A text block of a reply as far as the model has written it. Nobody has seen more of it than `progress`. */
  "reply-stream": {
    readonly text: string;
    readonly progress: Progress;
    readonly piece: Omit<Piece, "isFinal">;
    /** Present once the block is whole. */
    readonly end?: Attempt;
    /** With `end`: if the block is sent back, the outcome's text is its clean start, and only the rest is redrafted. */
    readonly takesCleanStart?: boolean;
  };
  /** A whole reply that nobody has seen yet. */
  reply: { readonly text: string; readonly isLast: boolean; readonly redraftsMade: number };
  /** The next piece of a reply from a sender that cannot hold text back. With no `piece`, it is a whole message. */
  "reply-chunk": { readonly text: string; readonly piece?: Piece };
  /** The same, on its way to the screen alone. */
  display: { readonly text: string; readonly piece?: Piece };
  /** The last reply of a turn, from a route that could not review it before it was shown. */
  "reply-shown": {
    readonly text: string;
    readonly isRedraft: boolean;
    /** From a route that counts them itself, and sends the replies before the last too. */
    readonly redraftsMade?: number;
    readonly isMidTurn?: boolean;
  };
  /** A reply has passed review, or has been replaced by a notice. */
  "reply-delivered": { readonly text: string; readonly decision?: Decision };
  /** The main agent has finished. `wasContinued` if a hook has already made it go on once. */
  "turn-end": {
    readonly wasContinued: boolean;
    readonly lastReply?: string;
    readonly contextWindow?: number;
  };
  /** A chat message is about to be sent. With `mayGoAnywhere`, the rules of every platform apply. */
  outbound: { readonly text: string; readonly platform?: string; readonly mayGoAnywhere?: boolean };
  /** The user has paused while typing a prompt. */
  typing: { readonly text: string; readonly cursor: number };
}

/** The name of a kind of event. */
export type EventType = keyof EventFields;

/** Something that happened in an agent's session, in terms that hold for every agent. Adapters make these. */
export type AgentEvent<Type extends EventType = EventType> = Type extends unknown
  ? EventFields[Type] & {
      readonly type: Type;
      /** Absent for the main agent. */
      readonly subagent?: string;
    }
  : never;
