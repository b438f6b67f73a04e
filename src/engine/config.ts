import type { Channel } from "./channels";
import type { Handler, HandlerEvent } from "./handlers/handler";
import type { Nudge } from "./nudges/nudge";
import type { Rule } from "./rule";

/** A list of a rule file whose entries have an id. */
export type ListName = "rules" | "nudges";

/** The rules in force, as the engine uses them. `src/config` makes one from rule files. */
export interface Config {
  readonly rules: readonly Rule[];
  readonly nudges: readonly Nudge[];
  readonly handlers: readonly Handler[];
  readonly redrafts: number;
  readonly whenExhausted: "deliver" | "block";
  readonly brief: boolean;
  /** A changed reply gets a line that says so. */
  readonly mark: boolean;
  readonly audit: "findings" | "full" | "off";
  /** Which of the typing help is switched on. */
  readonly typing: { readonly hints: boolean; readonly completions: boolean };
}

/** What stays in force while the user has paused Copydesk. */
export function whilePaused<Full extends Config>(config: Full): Full {
  const isLocked = ({ locked }: Rule | Nudge): boolean => locked === true;
  const handlers = handlersOf(config, "UserInputChange");
  return {
    ...config,
    rules: config.rules.filter(isLocked),
    nudges: config.nudges.filter(isLocked),
    handlers,
  };
}

export function rulesOn({ rules }: Pick<Config, "rules">, ...channels: readonly Channel[]): Rule[] {
  return rules.filter(({ on }) => channels.some((channel) => on.includes(channel)));
}

export function handlersOf({ handlers }: Config, ...events: readonly HandlerEvent[]): Handler[] {
  return handlers.filter(({ event }) => events.includes(event));
}

export function hasHandler(config: Config, ...events: readonly HandlerEvent[]): boolean {
  return handlersOf(config, ...events).length > 0;
}
