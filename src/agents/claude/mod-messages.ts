import type { AgentEvent } from "../../engine/events/event";

/** The body of the mod's requests to the `events` endpoint. */
export interface ModEvents {
  readonly events: readonly AgentEvent[];
  readonly underPolicy: boolean;
}

/** What the mod writes for `doctor`. */
export type ModProof = Pick<ModEvents, "underPolicy">;
