import type { Piece } from "../events/event";
import type { OuterProject } from "../outer-project";
import type { Decision } from "../review/verdict";

export const HANDLER_EVENTS = [
  "PreResponse",
  "PreResponseChunk",
  "PostResponse",
  "MessageDisplay",
  "UserInputChange",
  "pre_gateway_text_send",
] as const;
/** The keys of `hooks` in a rule file. These names are public. */
export type HandlerEvent = (typeof HANDLER_EVENTS)[number];

/** The events whose handlers can change or deny a text. */
export type TextHandlerEvent = Exclude<HandlerEvent, "PostResponse" | "UserInputChange">;

/** A user's own command or module, from `hooks` in a rule file. */
export interface Handler {
  readonly event: HandlerEvent;
  readonly type: "command" | "module";
  readonly command?: string;
  readonly path?: string;
  /** In seconds. */
  readonly timeout: number;
  readonly max_bytes?: number;
  readonly onDeny: "redraft" | "block";
  readonly onError: "allow" | "block";
  readonly debounce_ms?: number;
  readonly outer?: OuterProject;
}

/** What a handler is told. Each event uses the keys that make sense for it. */
export interface HandlerInput {
  readonly text: string;
  /** 1 for the model's first draft. */
  readonly attempt?: number;
  readonly subagent?: string;
  readonly piece?: Piece;
  /** What became of a reply that has been delivered. */
  readonly decision?: Decision;
  readonly cursor?: number;
}

/** What a handler asked for. It is empty if the handler had nothing to say. */
export interface HandlerResult {
  /** The new text, or for a prompt that is being typed, a suggestion. */
  readonly text?: string;
  /** Its reason for denying the text, which may be empty. */
  readonly denial?: string;
  readonly annotation?: string;
  /** Why the handler gave no valid answer, as the end of a sentence. */
  readonly failure?: string;
}

/** Port: runs one handler. It never rejects. */
export type RunHandler = (handler: Handler, input: HandlerInput) => Promise<HandlerResult>;

/** The start of the command, without arguments that might hold a credential. */
export function handlerName({
  event,
  type,
  command = "",
  path = "",
}: Pick<Handler, "event" | "type" | "command" | "path">): string {
  const words =
    type === "module"
      ? [path]
      : command
          .split(/\s+/, 2)
          .filter((word, i) => /^[\w./~$-]+$/.test(word) && (i === 0 || /[./]/.test(word)));
  return [event, "handler", ...words].join(" ");
}
