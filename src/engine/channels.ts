import type { TextHandlerEvent } from "./handlers/handler";

export const CHANNELS = [
  "response",
  "display",
  "outbound",
  "prompt",
  "tool-output",
  "file",
  "commit",
] as const;
/** A kind of text that rules apply to. */
export type Channel = (typeof CHANNELS)[number];

/** Where a rule applies unless it says otherwise. */
export const REPLY_CHANNELS: readonly Channel[] = ["response", "outbound"];

/** What a channel does with each kind of finding. */
export interface ChannelBehaviour {
  /** Its texts, for the user. */
  readonly label: string;
  /** `deny` where nobody edits the text for its writer, who gets the corrections instead. */
  readonly fix: "replace" | "deny";
  /** `warn` where nobody can write the text again. */
  readonly redraft: "deny" | "warn";
  /** `replace` puts a notice in the text's place. `deny` stops the prompt, call or message that carries it. */
  readonly block: "replace" | "deny";
  /** A text of this channel can be the last message of a turn. */
  readonly carriesReplies?: true;
  /** The user's handlers that run on it, after the rules. */
  readonly handlers?: TextHandlerEvent;
  /** Its texts, for the briefing, if the model writes them. */
  readonly briefedAs?: string;
}

export const CHANNEL_BEHAVIOUR: Readonly<Record<Channel, ChannelBehaviour>> = {
  response: {
    label: "Replies",
    fix: "replace",
    redraft: "deny",
    block: "replace",
    carriesReplies: true,
    handlers: "PreResponse",
    briefedAs: "replies",
  },
  display: {
    label: "Replies",
    fix: "replace",
    redraft: "warn",
    block: "replace",
    carriesReplies: true,
    handlers: "MessageDisplay",
  },
  outbound: {
    label: "Chat messages",
    fix: "replace",
    redraft: "warn",
    block: "deny",
    carriesReplies: true,
    handlers: "pre_gateway_text_send",
  },
  prompt: { label: "Your prompts", fix: "replace", redraft: "deny", block: "deny" },
  "tool-output": { label: "The output of tools", fix: "replace", redraft: "warn", block: "replace" },
  file: {
    label: "Documents that the agent writes",
    fix: "deny",
    redraft: "deny",
    block: "deny",
    briefedAs: "documents",
  },
  commit: {
    label: "Commit and pull request messages",
    fix: "deny",
    redraft: "deny",
    block: "deny",
    briefedAs: "commit and pull request messages",
  },
};
