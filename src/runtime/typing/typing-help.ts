import { assist, type Assistance, type AssistRequest } from "../../assist/assist";
import { type Completion, completions, type CompletionSources } from "../../assist/completion";
import type { Config } from "../../config/resolve";
import { type AssistOptions, isAnyFeatureOn } from "../../config/schema/assist";
import type { Handler } from "../../config/schema/handler";
import { createPorts } from "../ports";
import type { ModuleRunner } from "../processes/module";
import type { LoadedRules } from "../rules/rule-store";
import { after } from "../timer";
import type { Sources } from "./sources";

const typingHandlers = ({ handlers }: Config): Handler[] =>
  handlers.filter(({ event }) => event === "UserInputChange");

export function wantsTyping(config: Config): boolean {
  return isAnyFeatureOn(config.assist) || typingHandlers(config).length > 0;
}

export function debounceOf(config: Config): number | undefined {
  return (
    typingHandlers(config).find(({ debounce_ms }) => debounce_ms !== undefined)?.debounce_ms ??
    config.assist.debounce_ms
  );
}

/** Where someone is typing. */
export interface Place {
  readonly loaded: LoadedRules;
  readonly cwd: string;
  readonly options: AssistOptions;
  readonly symbols?: readonly string[];
}

export interface Typed extends Pick<AssistRequest, "input" | "cursor" | "pasted" | "context" | "payload"> {
  /** Names the buffer, so that its next count can be incremental. */
  readonly buffer: string;
  readonly env: NodeJS.ProcessEnv;
  readonly signal?: AbortSignal;
  readonly log: (cause: unknown) => void;
}

/** Joins the engine's typing help to this machine, for VS Code, the terminal and `copydesk hook` alike. */
export class Typist {
  constructor(
    readonly sources: Sources,
    private readonly modules: ModuleRunner,
  ) {}

  assist(place: Place, typed: Typed): Promise<Assistance> {
    const { loaded, cwd, options } = place;
    const { sources } = this;
    return assist(
      {
        ...typed,
        options,
        cursor: Math.min(typed.cursor, typed.input.length),
        project: cwd,
        handlers: typingHandlers(loaded.config),
      },
      {
        ...createPorts(loaded.root, typed.env, this.modules, typed.signal),
        ...this.completionSources(place),
        meter: () => sources.meter(typed.buffer, cwd),
        dictionary: () => sources.dictionary(),
        history: () => sources.history(),
        after,
        log(cause) {
          if (!typed.signal?.aborted) typed.log(cause);
        },
      },
    );
  }

  async complete(place: Place, token: string): Promise<Completion[]> {
    return place.options.complete ? completions(token, place.options, this.completionSources(place)) : [];
  }

  private completionSources({ cwd, symbols = [] }: Place): CompletionSources {
    return {
      symbols,
      gitNames: () => this.sources.gitNames(cwd),
      list: (folder) => this.sources.list(cwd, folder),
    };
  }
}
