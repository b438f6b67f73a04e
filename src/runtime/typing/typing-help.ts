import type { ProgramCaller } from "../../agents/hook-json/caller";
import { assist, type Assistance, type PromptState } from "../../assist/assist";
import { type Completion, completions, type CompletionSources } from "../../assist/completion";
import type { ResolvedConfig } from "../../config/resolve";
import { type AssistOptions, warnsOfSecrets } from "../../config/schema/assist";
import { type Config, handlersOf } from "../../engine/config";
import type { Handler } from "../../engine/handlers/handler";
import { deadline } from "../deadline";
import type { ModuleRunner } from "../processes/module";
import { UserPrograms } from "../processes/user-programs";
import type { LoadedRules } from "../rules/rule-store";
import { after } from "../timer";
import { addOwnWord } from "./own-words";
import type { TypingSources } from "./sources";

const typingHandlers = (config: Config): Handler[] => handlersOf(config, "UserInputChange");

export function debounceOf(config: ResolvedConfig): number | undefined {
  return (
    typingHandlers(config).find(({ debounce_ms }) => debounce_ms !== undefined)?.debounce_ms ??
    config.assist.debounce_ms
  );
}

/** Where someone is typing. */
export interface TypingPlace {
  readonly loaded: LoadedRules;
  readonly cwd: string;
  readonly options: AssistOptions;
  readonly symbols?: readonly string[];
}

/** One state of a prompt, and who is typing it. */
export interface TypedPrompt extends PromptState {
  /** Names the buffer, so that its next count can be incremental. */
  readonly buffer: string;
  readonly caller: ProgramCaller;
  readonly signal?: AbortSignal;
  readonly log: (cause: unknown) => void;
}

/** Joins the engine's typing help to this machine, for VS Code, the terminal and `copydesk hook` alike. */
export class TypingHelp {
  constructor(
    readonly sources: TypingSources,
    private readonly modules: ModuleRunner,
  ) {}

  assist(place: TypingPlace, typed: TypedPrompt): Promise<Assistance> {
    const { loaded, cwd, options } = place;
    const { sources, modules } = this;
    const { runHandler } = new UserPrograms({
      root: loaded.root,
      caller: typed.caller,
      signal: typed.signal,
      modules,
    });
    return assist(
      {
        ...typed,
        options,
        warnsOfSecrets: warnsOfSecrets(options),
        cursor: Math.min(typed.cursor, typed.input.length),
        project: cwd,
        handlers: typingHandlers(loaded.config),
      },
      {
        deadline,
        runHandler,
        ...this.completionSources(place),
        meter: () => sources.meter(typed.buffer, cwd),
        dictionary: () => sources.dictionary(),
        history: () => sources.history(),
        projectWords: () => sources.projectWords(cwd),
        after,
        log(cause) {
          if (!typed.signal?.aborted) typed.log(cause);
        },
      },
    );
  }

  async complete(place: TypingPlace, token: string): Promise<Completion[]> {
    return place.options.complete ? completions(token, place.options, this.completionSources(place)) : [];
  }

  addWord(word: string): Promise<void> {
    return addOwnWord(this.sources.configDir, word);
  }

  private completionSources({ cwd, symbols = [] }: TypingPlace): CompletionSources {
    return {
      symbols,
      gitNames: () => this.sources.gitNames(cwd),
      files: () => this.sources.files(cwd),
      list: (folder) => this.sources.list(cwd, folder),
    };
  }
}
