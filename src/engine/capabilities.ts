import type { Channel } from "./channels";
import type { EventType } from "./events/event";

/** The agent's own names for tools that Copydesk's messages tell the model to use. */
export interface ToolNames {
  /** Asks the user to choose among options. */
  readonly question?: string;
  /** Changes a part of a file. */
  readonly edit?: string;
  /** These stand for the calls in a gate's examples. */
  readonly shell?: string;
  readonly read?: string;
}

/** What a route can do on one channel. */
export interface ChannelSupport {
  /** Where a changed text takes the place of the original. With `nowhere`, the text can only be refused. */
  readonly replaces: "everywhere" | "screen" | "nowhere";
  /** It can change a text block only once that is whole, so the block has to be held until then. */
  readonly needsWholeBlock?: boolean;
  /** The texts of the channel that the route misses, as a sentence for the user. */
  readonly limit?: string;
}

/**
 * What most routes have, and one may lack: a dialog for a gate's question, a message for the model before a call
 * runs, and the size of the model's context.
 */
export type Feature = "questions" | "message-before-call" | "context-size";

/** What a route into an agent can do. The engine's behaviour and each rule's reach both follow from this. */
export interface Capabilities {
  /** The route, in a sentence: "the bridge". */
  readonly label: string;
  /** A channel that is missing is out of reach. */
  readonly channels: Readonly<Partial<Record<Channel, ChannelSupport>>>;
  /** The events that the route sends. */
  readonly events: readonly EventType[];
  /**
   * How a reply can be drafted again. `hidden` is a side call, and `turn` a real step behind a placeholder.
   * `visible` follows the last reply of a turn, which has been shown already.
   */
  readonly redrafts: readonly ("hidden" | "turn" | "visible")[];
  readonly lacks?: readonly Feature[];
  /** It can call a model with the agent's own sign-in. */
  readonly callsModel: boolean;
  /** The caller waits for handlers and commands whose result nobody reads. */
  readonly waitsForSideEffects: boolean;
  readonly tools: ToolNames;
  /** Why the route can do less here than elsewhere, as a sentence for the user. */
  readonly restriction?: string;
}
