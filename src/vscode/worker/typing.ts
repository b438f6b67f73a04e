import { ADAPTERS } from "../../agents";
import type { Assistance, PromptState } from "../../assist/assist";
import { type Completion, symbolsIn } from "../../assist/completion";
import type { PastPrompt } from "../../assist/history";
import { withoutSecrets } from "../../assist/history-secrets";
import { formatTokens } from "../../assist/tokens";
import type { AssistOptions } from "../../config/schema/assist";
import { messageOf } from "../../engine/limits";
import { ModuleRunner } from "../../runtime/processes/module";
import { RuleStore } from "../../runtime/rules/rule-store";
import { latestContext } from "../../runtime/storage/context-use";
import { State } from "../../runtime/storage/state";
import { TypingSources } from "../../runtime/typing/sources";
import { debounceOf, TypingHelp, type TypingPlace } from "../../runtime/typing/typing-help";

/** A window's side of a prompt. */
export interface WindowPlace {
  readonly configDir: string;
  readonly cwd: string;
  /** VS Code's settings. A feature that the rule file switches off stays off. */
  readonly features: AssistOptions;
}

/** The help for a prompt, with what the window needs beside it. */
export interface WindowHelp extends Assistance {
  readonly debounceMs?: number;
  /** Why something is missing, for the log. */
  readonly dropped: readonly string[];
}

/** Typing help for one window. Only adding a word writes to the config folder. */
class WindowTyping {
  readonly typingHelp: TypingHelp;
  readonly store: RuleStore;
  readonly state: State;

  constructor(configDir: string) {
    this.typingHelp = new TypingHelp(new TypingSources(configDir, ADAPTERS), new ModuleRunner());
    this.store = new RuleStore(configDir);
    this.state = new State(configDir);
  }
}

export function createTypingCalls(): {
  assist(place: WindowPlace, prompt: PromptState): Promise<WindowHelp>;
  addWord(configDir: string, word: string): Promise<void>;
  cancelAssist(): void;
  countSelection(place: WindowPlace, text: string): Promise<string>;
  complete(place: WindowPlace, token: string): Promise<Completion[]>;
  searchHistory(configDir: string, query: string): Promise<PastPrompt[]>;
  setOpenFiles(texts: readonly string[]): void;
} {
  let typing: WindowTyping | undefined;
  let latest = new AbortController();
  let symbols: string[] = [];
  const typingIn = (configDir: string): WindowTyping => (typing ??= new WindowTyping(configDir));

  async function resolve({ configDir, cwd, features }: WindowPlace): Promise<TypingPlace> {
    const loaded = await typingIn(configDir).store.load(cwd);
    const switchedOff = Object.entries(features).filter(([, isOn]) => isOn === false);
    return {
      loaded,
      cwd,
      symbols,
      options: { ...features, ...loaded.config.assist, ...Object.fromEntries(switchedOff) },
    };
  }

  return {
    async assist(where, prompt) {
      const { signal } = (latest = new AbortController());
      const { typingHelp, state } = typingIn(where.configDir);
      const [place, context] = await Promise.all([resolve(where), latestContext(state, where.cwd)]);
      const dropped: string[] = [];
      const caller = { cwd: where.cwd, env: process.env };
      const log = (cause: unknown): void => void dropped.push(messageOf(cause));
      const help = await typingHelp.assist(place, {
        ...prompt,
        context,
        caller,
        signal,
        log,
        buffer: "prompt",
      });
      return { ...help, dropped, debounceMs: debounceOf(place.loaded.config) };
    },
    addWord: (configDir, word) => typingIn(configDir).typingHelp.addWord(word),
    cancelAssist: () => latest.abort(),
    async countSelection({ configDir, cwd }, input) {
      const { typingHelp, state } = typingIn(configDir);
      const [meter, context] = await Promise.all([
        typingHelp.sources.meter("selection", cwd),
        latestContext(state, cwd),
      ]);
      return formatTokens((await meter.measure({ input, context })).tokens);
    },
    complete: async (where, token) =>
      typingIn(where.configDir).typingHelp.complete(await resolve(where), token),
    searchHistory: async (configDir, query) =>
      (await typingIn(configDir).typingHelp.sources.history())
        .search(query, 50)
        .map((prompt) => ({ ...prompt, text: withoutSecrets(prompt.text) })),
    setOpenFiles(texts) {
      symbols = symbolsIn(texts);
    },
  };
}
