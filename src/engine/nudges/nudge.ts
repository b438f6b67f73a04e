import type { Origin } from "../deadline";
import type { AgentEvent } from "../events/event";
import type { EffectName } from "../shell/effects";

/** The events that a nudge can fire on. */
export type NudgeEvent = AgentEvent<
  "prompt" | "tool-call" | "tool-result" | "session-start" | "turn-end" | "session-end"
>;

/** Who gets a nudge's message, and how. */
export type NudgePattern =
  "gate" | "relay" | "conditional-relay" | "suggest" | "severity" | "directive" | "inject" | "side-effect";

export const LEVELS = ["info", "warn", "critical"] as const;

type OneOrMany = string | readonly string[];

/** A nudge's `when`. All of its keys must hold. See docs/nudges.md. */
export interface Conditions {
  readonly tool?: OneOrMany;
  readonly runs?: OneOrMany;
  readonly with?: OneOrMany;
  readonly does?: EffectName | readonly EffectName[];
  readonly matches?: string;
  readonly ignoreCase?: boolean;
  readonly olderThan?: { readonly path: string; readonly days: number };
  readonly newerThan?: { readonly path: string; readonly than: string; readonly days: number };
  readonly unchangedFor?: { readonly path: string; readonly prompts: number };
  readonly contextAbove?: number;
  readonly succeeds?: string;
}

/** A valid entry of `nudges`: a gate, a message or a command, with the conditions on which it fires. */
export interface Nudge {
  readonly id: string;
  readonly pattern: NudgePattern;
  readonly origin: Origin;
  /** It is a project's gate whose words the user has not trusted. */
  readonly isUntrusted?: boolean;
  readonly on: NudgeEvent["type"];
  /** The rule file's name for `on`, for messages. */
  readonly event: string;
  readonly when?: Conditions;
  readonly throttle?: {
    readonly oncePer?: "day" | "session";
    readonly every?: number;
    readonly persistsFor?: number;
  };
  readonly message?: string;
  readonly title?: string;
  readonly decision?: "deny" | "ask";
  readonly via?: "direct" | "model";
  readonly condition?: string;
  readonly command?: string;
  readonly level?: (typeof LEVELS)[number];
  readonly escalateAfter?: number;
  readonly run?: string;
  /** In seconds. */
  readonly timeout?: number;
}

/** Whether the nudge depends on how many prompts the user has sent. */
export function countsPrompts({ when, message = "", title = "" }: Nudge): boolean {
  return when?.unchangedFor !== undefined || (message + title).includes("{prompts}");
}
