import { type Conditions, everySetIn } from "../conditions/conditions";
import type { Origin } from "../deadline";
import type { AgentEvent } from "../events/event";
import type { OuterProjects } from "../outer-project";
import type { Provenance } from "../rule";
import type { GateExample } from "./examples";

/** The events that a nudge can fire on. */
export type NudgeEvent = AgentEvent<
  "prompt" | "tool-call" | "tool-result" | "session-start" | "turn-end" | "session-end"
>;

/** Who gets a nudge's message, and how. */
export type NudgePattern =
  "gate" | "relay" | "conditional-relay" | "suggest" | "severity" | "directive" | "inject" | "side-effect";

export const LEVELS = ["info", "warn", "critical"] as const;

/** A valid entry of `nudges`: a gate, a message or a command, with the conditions on which it fires. */
export interface Nudge extends Provenance {
  readonly id: string;
  readonly pattern: NudgePattern;
  readonly origin: Origin;
  readonly outer?: OuterProjects;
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
  readonly examples?: readonly GateExample[];
}

/** Whether the nudge depends on how many prompts the user has sent. */
export function countsPrompts({ when, message = "", title = "" }: Nudge): boolean {
  return everySetIn(when).some(({ unchangedFor }) => unchangedFor) || (message + title).includes("{prompts}");
}
