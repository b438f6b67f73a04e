import type { HookAnswer } from "../core/events/contracts";
import type { ReplyPlan } from "../core/review/reply";
import { PROTOCOL } from "./hosts";

export type { HookAnswer, ReplyPlan };

export const LARGEST_EVENT = 32 * 1024 * 1024;
export const EVENT_TOO_LARGE = "The event is larger than the limit of 32 MB.";

export const TOKEN_HEADER = "x-copydesk-token";

/** The mod sets this to its session's id. The bridge stays silent for that session. */
export const MOD_SESSION_VARIABLE = "COPYDESK_MOD_SESSION";

export interface SessionRef {
  readonly session_id: string;
  readonly cwd: string;
}

/** How the mod is to treat the response that is about to arrive. */
export interface Policy {
  readonly mode: "pass" | "hold";
  /** What to do with held text if no host can review it. */
  readonly onError: "allow" | "block";
  readonly notices: readonly string[];
}

export interface DraftRequest extends SessionRef {
  readonly text: string;
  readonly redraftsMade: number;
}

/** Each route is a POST of JSON. A status other than 200 has a line of text as its body. */
export interface Routes {
  /** An event of `copydesk hook`, as it came. */
  hook: { request: unknown; answer: HookAnswer };
  policy: { request: SessionRef; answer: Policy };
  draft: { request: DraftRequest; answer: ReplyPlan };
}

export type Route = keyof Routes;

export function pathOf(route: Route): string {
  return `/v${PROTOCOL}/${route}`;
}
