import type { Capabilities } from "../../engine/capabilities";
import type { Caller } from "../protocol/messages";
import type { LoadedRules } from "../rules/rule-store";
import type { Firings } from "../storage/firings";

/** The session in which the user has typed `/copydesk`. */
export interface CommandContext {
  readonly configDir: string;
  readonly caller: Caller;
  readonly loaded: LoadedRules;
  readonly capabilities: Capabilities;
  readonly firings: Firings;
}
