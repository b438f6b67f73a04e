import type { ChangedText } from "../review/changes";
import type { ModelCall } from "../review/context";
import type { Redraft } from "../review/redraft";
import type { Progress } from "../review/stream";
import { isBlocked, type Verdict } from "../review/verdict";
import { denialReason } from "../review/wording";
import type { Subscriptions } from "../subscriptions";

/** What the engine wants done about an event. It is empty when the event may go ahead as it is. */
export interface Outcome {
  /** What takes the place of the event's text. For `reply-stream`, the text to show next. */
  readonly text?: string;
  /** For `incoming-text` and `tool-message`, if any has changed: all the texts, with a notice in place of one that is blocked. */
  readonly texts?: readonly string[];
  /** The prompt, call or text may not go ahead. */
  readonly denial?: Denial;
  /** The user is to be asked this before the call runs. */
  readonly question?: string;
  /** Added to the model's context, most important first. After `reply-shown` or `turn-end`, the model goes on. */
  readonly toModel?: readonly string[];
  /** The user's own messages, from nudges, to be shown word for word. */
  readonly relays?: readonly string[];
  /** Copydesk's own messages for the user. */
  readonly notices?: readonly string[];
  /** What the rules did to the texts of a reply, for a route that can explain it to the user later. */
  readonly changes?: readonly ChangedText[];
  readonly stream?: StreamState;
  /** For `typing`: a line to show beside the prompt. */
  readonly annotation?: string;
  readonly subscriptions?: Subscriptions;
  /** Nothing has been decided or logged. The event is to be sent again, with the answer to this call. */
  readonly pendingCall?: ModelCall;
}

/** Why something may not go ahead. */
export interface Denial {
  readonly reason: string;
  /** It can be corrected and sent again. */
  readonly isCorrectable?: boolean;
  /** The text may hold a secret, so the agent is not to show it beside the reason. */
  readonly hidesText?: true;
}

/** Where a streamed reply stands after an event. */
export interface StreamState {
  readonly progress: Progress;
  /** Nothing more will be released before the block is whole. */
  readonly holdsRest?: boolean;
  /** The outcome's text is a notice, and the rest of the block is never shown. */
  readonly isWithheld?: boolean;
  readonly redraft?: Redraft;
  /** Says that the text was let through against a rule. */
  readonly caveat?: string;
}

/** The outcome of two things that were decided about one payload. Messages keep that order. */
export function mergeOutcomes(first: Outcome, second: Outcome): Outcome {
  const joined = (key: "toModel" | "relays" | "notices"): string[] => [
    ...(first[key] ?? []),
    ...(second[key] ?? []),
  ];
  const denial =
    first.denial && second.denial
      ? { reason: `${first.denial.reason}\n\n${second.denial.reason}` }
      : (first.denial ?? second.denial);
  return {
    ...first,
    ...second,
    denial,
    toModel: joined("toModel"),
    relays: joined("relays"),
    notices: joined("notices"),
  };
}

export function denialOf(verdict: Verdict): Denial | undefined {
  const reason = denialReason(verdict);
  return reason === undefined ? undefined : { reason, isCorrectable: !isBlocked(verdict) };
}

/** The outcome for a text that passes, changes or is denied as a whole. */
export function outcomeOfVerdict(verdict: Verdict): Outcome {
  return verdict.decision === "modify" ? { text: verdict.text } : { denial: denialOf(verdict) };
}
