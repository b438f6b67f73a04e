// The part of Claude Code's mod API that Copydesk uses, as client 2.1.358 has it.

export type Chunk =
  | { readonly kind: "text" | "thinking"; readonly index: number; readonly text: string }
  | { readonly kind: "tool"; readonly index: number; readonly id: string; readonly name: string }
  | { readonly kind: "input"; readonly index: number; readonly json: string }
  | { readonly kind: "stop"; readonly stopReason: string | null; readonly usage: unknown }
  /** Opaque: the envelope, a block's start or end, a retry, or a whole response that was not streamed. */
  | { readonly kind: "engine" };

/** One request to the model. */
export interface Step {
  readonly model: string;
  /** Absent for the main agent. */
  readonly agentId?: string;
}

export interface StepResult {
  readonly answer: string;
  readonly toolUses: readonly { readonly name: string; readonly input: unknown }[];
  readonly serverToolUses?: readonly unknown[];
  readonly stopReason: string | null;
  readonly usage: unknown;
}

export type Stream = AsyncGenerator<Chunk, StepResult> & { readonly result: Promise<StepResult> };

export interface ContentBlock {
  readonly type: string;
  readonly text?: string;
  readonly name?: string;
  readonly input?: unknown;
  readonly content?: string | readonly ContentBlock[];
}

export interface Message {
  readonly role: "user" | "assistant";
  readonly content: string | readonly ContentBlock[];
}

export type Completion =
  | { readonly isAnswered: true; readonly text: string }
  | { readonly isAnswered: false; readonly reason: string };

export interface CompletionRequest {
  readonly prompt: string | readonly Message[];
  readonly model?: string;
  readonly from?: { readonly agentId?: string };
  readonly maxTokens?: number;
  readonly timeoutMs?: number;
}

export interface FetchOptions {
  readonly method: string;
  readonly socketPath: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string;
  readonly timeoutMs: number;
}

/** What every hook gets as `$`. */
export interface Engine {
  readonly env: {
    get(name: string): Promise<string | undefined>;
    set(name: string, value: string): Promise<unknown>;
  };
  readonly fs: {
    exists(path: string): Promise<boolean>;
    read(path: string): Promise<string>;
    write(path: string, text: string): Promise<unknown>;
    list(path: string): Promise<{ name: string }[]>;
    stat(path: string, options: { resolve: true }): Promise<{ realPath?: string }>;
  };
  readonly http: {
    fetch(url: string, options: FetchOptions): Promise<{ ok: boolean; status: number; text: string }>;
  };
  readonly process: {
    run(
      argv: readonly string[],
      init?: { stdin: string; timeoutMs: number },
    ): Promise<{ exitCode: number; stdout: string; stderr: string }>;
  };
  readonly session: {
    id(): Promise<string>;
    cwd(): Promise<string>;
    root(): Promise<string>;
    model(): Promise<string>;
    usage(): Promise<{ context: { tokens?: number; window: number } }>;
    surfaces(): Promise<readonly string[]>;
    messages(options: { as: "api"; agentId?: string }): Promise<readonly Message[] | { deny: string }>;
  };
  readonly model: {
    fork(request: { prompt: string }): Promise<Completion>;
    complete(request: CompletionRequest): Promise<Completion>;
  };
  readonly clock: { after(ms: number, run: () => unknown): { cancel(): void } };
  readonly prompt: {
    read(): Promise<PromptBox>;
    fill(draft: { text: string; cursor?: number }): Promise<unknown>;
    paint(runs: {
      text: string;
      decorations: { start: number; end: number; underline: boolean }[];
    }): Promise<unknown>;
  };
  readonly ui: { log(text: string, options?: { to: "debug" }): void; status(text: string | undefined): void };
}

export type NextStep = ((step: Step) => Stream) & { readonly signal: AbortSignal };

export interface Submission {
  readonly text: string;
  readonly origin: { readonly kind: string };
  /** Set for a slash command. */
  readonly command?: object;
  /** Set when the prompt was typed during a turn. */
  readonly turnId?: string;
}

export type SubmissionResult = { readonly text: string } | { readonly drop: string };

/** A row on its way into the conversation. */
export interface AppendedRow {
  readonly door: string;
  readonly message: { readonly content: readonly ContentBlock[] };
}

/** What a settings hook would get on its standard input. */
export interface ClassicEvent {
  readonly hook_event_name: string;
  readonly transcript_path?: string;
  readonly permission_mode?: string;
  readonly tool_name?: string;
  readonly tool_input?: { readonly url?: unknown };
  readonly delta?: string;
}

export interface ClassicResult {
  readonly additionalContext?: readonly string[];
  readonly displayContent?: string;
  readonly block?: string;
  readonly deny?: string;
  readonly ask?: string;
  readonly updatedInput?: object;
}

/** The tool's arguments stand beside these. */
export interface ToolCall {
  readonly tool: string;
  readonly tool_use_id?: string;
  readonly agentId?: string;
}

export interface PromptBox {
  readonly text: string;
  readonly cursor: number;
}

export interface KeyPress {
  readonly shift?: boolean;
  /** What the key is bound to just now. */
  readonly action?: string;
}

export interface AutocompleteResult {
  readonly suggestions: readonly { readonly text: string; readonly description?: string }[];
}

export type Next<Event, Result> = (event: Event) => Promise<Result>;
type Hook<Event, Result> = ($: Engine, event: Event, next: Next<Event, Result>) => Promise<Result>;

export interface On {
  (
    event: "turn.step",
    hook: ($: Engine, step: Step, next: NextStep) => AsyncGenerator<Chunk, StepResult>,
  ): void;
  (event: "prompt.submit", hook: Hook<Submission, SubmissionResult>): void;
  (event: "command.run", hook: Hook<{ readonly args: string }, unknown>): void;
  (event: "session.append", only: { door: string[] }, hook: Hook<AppendedRow, unknown>): void;
  (event: "prompt.edit", hook: Hook<object, PromptBox>): void;
  (event: "prompt.change", hook: Hook<PromptBox, unknown>): void;
  (event: "prompt.autocomplete", hook: Hook<{ readonly token: string }, AutocompleteResult>): void;
  (event: "ui.key", only: { component: "Prompt"; key: string }, hook: Hook<KeyPress, object>): void;
  (event: "turn.complete", hook: Hook<{ readonly agentId?: string }, unknown>): void;
  (event: "tool.call" | "classic.PreToolUse", hook: Hook<ToolCall, ClassicResult>): void;
  (
    event: `classic.${"SessionStart" | "SessionEnd" | "UserPromptSubmit" | "PostToolUse" | "MessageDisplay" | "Stop"}`,
    hook: Hook<ClassicEvent, ClassicResult>,
  ): void;
}
