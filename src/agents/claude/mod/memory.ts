import type { Subscriptions } from "../../../engine/subscriptions";
import type { Surroundings } from "./client";
import { HostLink } from "./host-link";
import type { ReplyChanges } from "./reply-changes";
import { WaitingResults } from "./waiting-results";
import { TypingState } from "./typing-state";

/** What the mod knows of the turn that is running. */
interface Turn {
  redraftsMade: number;
  /** The prompt for a real step in which the model drafts its last reply again. */
  pendingRedraft?: string;
  /** The turn was started by a nudge's message at the end of the one before. */
  readonly wasContinued?: boolean;
}

/** What the mod keeps from one hook to the next. */
export class Memory {
  readonly link = new HostLink();
  /** The last that a host gave. They outlive the host. */
  subscriptions?: Subscriptions;
  subscribedAt = 0;
  /** False in a copy of the mod that has just been loaded, which can be in the middle of a turn. */
  hasSubscribed = false;
  /** What the client keeps for the next copy, as JSON. Undefined until that has been read. */
  kept?: string;
  /** The session in which the user has typed `/copydesk pause`. */
  pausedSession?: string;
  /** The session that the bridge has been told to leave alone. */
  claimed = "";
  /** Each call on the client takes time, so these are asked for once. */
  surroundings?: Promise<Surroundings>;
  transcript?: { readonly sessionId: string; readonly path: Promise<string | undefined> };
  hasToldOfOutage = false;
  /** False where `connect --project` has named other projects only. */
  isConnected?: boolean;

  /**
   * True until a `classic.*` event is heard. Under an organisation's settings, the client keeps those
   * from a person's mod, along with attached files.
   */
  underPolicy = true;
  permissionMode?: string;

  /** The session whose start has been sent, and why the next start will have come about. */
  startedSession?: string;
  nextStartCause?: string;
  /** The length of the main conversation at its last request. */
  messageCount = 0;
  /** For the model, with the next prompt or tool result. */
  pendingContext: string[] = [];

  /** The prompt that the mod has submitted to make the model go on. */
  continuation?: string;
  turn: Turn = { redraftsMade: 0 };
  readonly waitingResults = new WaitingResults();
  /** Absent until this copy of the mod has seen a step of the session. */
  reply?: ReplyChanges;
  /** The calls that are running, by id, each with what a gate wants the user asked. */
  readonly questions = new Map<string | undefined, string | undefined>();
  /** What the screen shows for a reply, by the reply's text. The client draws one many times. */
  readonly displayed = new Map<string, string>();
  /** The text of a reply, by what was released for the screen in its place. */
  readonly originals = new Map<string | undefined, string>();
  /** The hint, if there is one, was made for exactly this box. */
  readonly typing = new TypingState();

  /** The context that is waiting, once. */
  takeContext(): string[] {
    return this.pendingContext.splice(0);
  }
}
