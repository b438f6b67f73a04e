// The part of Claude Code's mod API that Copydesk uses, as the pinned client has it.

import type { JsonObject } from "../../../engine/json";

/** One piece of a response as it streams. */
export type Chunk =
  | { readonly kind: "text" | "thinking"; readonly index: number; readonly text: string }
  | { readonly kind: "tool"; readonly index: number; readonly id: string; readonly name: string }
  | { readonly kind: "input"; readonly index: number; readonly json: string }
  | { readonly kind: "stop"; readonly stopReason: string | null; readonly usage: unknown }
  /** Opaque: the envelope, a block's start or end, a citation, a server tool, hidden thinking, a retry, or a whole response. */
  | { readonly kind: "engine" };

/** One request to the model. */
export interface Step {
  /** In its turn, from 0. */
  readonly index: number;
  readonly model: string;
  readonly messageCount: number;
  /** Absent for the main agent. */
  readonly agentId?: string;
}

/** A response as the client kept it. */
export interface StepResult {
  readonly answer: string;
  readonly toolUses: readonly { readonly name: string; readonly input: unknown }[];
  readonly serverToolUses?: readonly unknown[];
  readonly stopReason: string | null;
  readonly usage: unknown;
}

/** A response on its way. */
export type Stream = AsyncGenerator<Chunk, StepResult> & { readonly result: Promise<StepResult> };

/** A block of the Messages API. */
export interface ContentBlock {
  readonly type: string;
  readonly text?: string;
  readonly name?: string;
  readonly input?: unknown;
  readonly content?: string | readonly ContentBlock[];
}

/** A message of the Messages API. */
export interface Message {
  readonly role: "user" | "assistant";
  readonly content: string | readonly ContentBlock[];
}

/** The result of a side call to a model. */
export type SideCallResult =
  | {
      readonly isAnswered: true;
      readonly text: string;
      readonly usage?: { readonly input_tokens: number; readonly output_tokens: number };
    }
  | { readonly isAnswered: false; readonly reason: string };

interface CompletionRequest {
  readonly prompt: string;
  readonly model?: string;
  readonly from?: { readonly agentId?: string };
  readonly schema?: object;
  readonly maxTokens?: number;
  readonly timeoutMs?: number;
}

interface FetchOptions {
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
    open(request: { argv: readonly string[] }): Promise<{ token: unknown }>;
    send(request: { token: unknown; text: string }): Promise<void>;
    read(request: {
      token: unknown;
    }): Promise<{ stream: "stdout" | "stderr"; text: string } | { exit: unknown }>;
    close(request: { token: unknown }): Promise<unknown>;
  };
  readonly session: {
    id(): Promise<string>;
    cwd(): Promise<string>;
    root(): Promise<string>;
    model(): Promise<string>;
    info(): Promise<{ transcriptPath: string }>;
    usage(): Promise<{ context: { tokens?: number; window: number } }>;
    surfaces(): Promise<readonly string[]>;
    messages(options: { as: "api"; agentId?: string }): Promise<readonly Message[] | { deny: string }>;
  };
  readonly model: {
    fork(request: { prompt: string }): Promise<SideCallResult>;
    complete(request: CompletionRequest): Promise<SideCallResult>;
  };
  readonly clock: { after(ms: number, run: () => unknown): { cancel(): void } };
  readonly prompt: {
    read(): Promise<PromptBox>;
    submit(prompt: { text: string }): Promise<unknown>;
    fill(box: { text: string; cursor?: number }): Promise<unknown>;
    paint(runs: { text?: string; decorations: Decoration[] }): Promise<unknown>;
  };
  readonly ui: {
    log(text: string, options?: { to: "debug" }): void;
    status(text: string | undefined): void;
    invalidate(event: "ui.render"): void;
    /** Rejects when the user dismisses it. */
    ask(question: string, options: { header: string; options: readonly string[] }): Promise<string>;
  };
  readonly command: { register(command: CommandSpec): Promise<unknown> };
  /** Values that the client holds in memory for the session. They outlast a reload of the mod. */
  readonly state: {
    get(name: { plugin: string; key: string }): Promise<{ value: unknown }>;
    set(name: { plugin: string; key: string }, value: unknown): Promise<unknown>;
  };
}

/** Sends the request. Its signal is aborted by Esc. */
export type NextStep = ((step: Step) => Stream) & { readonly signal: AbortSignal };

/** A prompt on its way into the session. */
export interface Submission {
  /** What the model reads beside the prompt, and the user does not see. */
  readonly context?: readonly string[];
  readonly text: string;
  readonly origin: { readonly kind: string };
  /** Set for a slash command. */
  readonly command?: object;
  /** Set when the prompt was typed during a turn. */
  readonly turnId?: string;
}

/** The prompt as it entered, or why it was refused. */
export type SubmissionResult = { readonly text: string } | { readonly drop: string };

/** A row on its way into the conversation. */
export interface AppendedRow {
  readonly door: string;
  readonly message: { readonly content: readonly ContentBlock[] };
}

/** What a settings hook would get on its standard input. */
export interface ClassicEvent {
  readonly permission_mode?: string;
  readonly source?: string;
  readonly stop_hook_active?: boolean;
  readonly last_assistant_message?: string;
  readonly delta?: string;
  readonly message_id?: string;
  readonly index?: number;
  readonly final?: boolean;
}

/** What a settings hook would answer. */
export interface ClassicResult {
  readonly additionalContext?: readonly string[];
  readonly displayContent?: string;
}

/** A tool is about to run. Its arguments stand beside these keys. */
export interface ToolCallInput {
  readonly tool: string;
  readonly tool_use_id?: string;
  readonly agentId?: string;
}

/** What a tool gave, or why it may not run. */
export interface ToolCallResult {
  readonly deny?: string;
  readonly result?: unknown;
  readonly isError?: true;
  /** The result as the model reads it. */
  readonly text?: string;
  /** What the model reads after the result. */
  readonly context?: readonly string[];
}

/** Whether a tool may run. */
export interface Permission {
  readonly decision: "allow" | "ask" | "deny";
  readonly reason?: string;
}

/** An `@file` in a prompt, before the file is read. */
export interface Mention {
  readonly path: string;
}

/** A slash command, before it runs. */
export interface CommandRun {
  readonly command: string;
  readonly args: string;
  readonly origin: { readonly kind: string };
}

/** A slash command of the mod's. */
export interface CommandSpec {
  readonly name: string;
  readonly description: string;
  readonly argumentHint: string;
  /** It runs at once when it is typed during a turn. */
  readonly immediate?: true;
}

/** What a slash command prints. With any text, the client sends the line that was typed to the model. */
export interface CommandResult {
  readonly text?: string;
  /** The model does not read the text. */
  readonly isTextDisplayOnly?: true;
}

/** A tool's call, when the client is about to decide whether it may run. */
export interface ToolCheckInput extends ToolCallInput {
  readonly input: JsonObject;
}

/** A turn that has ended. */
export interface TurnEnd {
  readonly answer: string;
  readonly isAborted: boolean;
  readonly agentId?: string;
}

/** A text block of a reply that is about to be drawn whole. */
export interface MessageRender {
  readonly requestId: string;
  readonly props: { readonly text: string };
}

/** What the prompt box holds. */
export interface PromptBox {
  readonly text: string;
  readonly cursor: number;
}

/** The box before an edit, and the edit: a key, a paste, or keys that were read at once. */
export interface PromptEdit extends PromptBox {
  readonly start: number;
  readonly end: number;
  readonly inputText: string;
}

/** A styled run of the prompt box's text. */
export interface Decoration {
  readonly start: number;
  readonly end: number;
  /** Drawn before `start`, and no part of the text. */
  readonly virtualText?: string;
  readonly color?: string;
  readonly dimColor?: boolean;
  readonly underline?: boolean;
  readonly strikethrough?: boolean;
}

/** A part of the screen. */
export interface Element {
  readonly type: string;
  readonly props?: Readonly<Record<string, string | boolean>>;
  readonly children?: readonly (Element | string)[];
}

/** The hint line under the prompt box, about to be drawn. */
export interface HintRender {
  readonly props: { readonly isShellMode?: true };
}

/** A key in the prompt box. */
export interface KeyPress {
  /** Such as "tab", or a whole chord such as "ctrl+x f". */
  readonly key: string;
  readonly shift?: boolean;
  /** What the key is bound to just now. */
  readonly action?: string;
}

/** The rows of the completion menu. */
export interface AutocompleteResult {
  readonly suggestions: readonly { readonly text: string; readonly description?: string }[];
}

/** Runs the hooks beneath, and then the client's own step. */
export type Next<Event, Result> = ((event: Event) => Promise<Result>) & { readonly signal: AbortSignal };
type Hook<Event, Result> = ($: Engine, event: Event, next: Next<Event, Result>) => Promise<Result>;

/** Registers a hook. */
export interface On {
  (
    event: "turn.step",
    hook: ($: Engine, step: Step, next: NextStep) => AsyncGenerator<Chunk, StepResult>,
  ): void;
  (event: "prompt.submit", hook: Hook<Submission, SubmissionResult>): void;
  (event: "command.run", hook: Hook<CommandRun, unknown>): void;
  (event: "session.append", only: { door: string[] }, hook: Hook<AppendedRow, unknown>): void;
  (event: "prompt.edit", hook: Hook<PromptEdit, PromptBox>): void;
  (event: "prompt.change", hook: Hook<PromptBox, unknown>): void;
  (event: "prompt.autocomplete", hook: Hook<{ readonly token: string }, AutocompleteResult>): void;
  (
    event: "ui.key",
    only: { component: "Prompt"; key?: string[]; action?: string },
    hook: Hook<KeyPress, object>,
  ): void;
  (event: "ui.render", only: { component: "StatusLine" }, hook: Hook<object, Element>): void;
  (event: "ui.render", only: { component: "PromptHint" }, hook: Hook<HintRender, Element>): void;
  (event: "ui.render", only: { component: "AssistantMessage" }, hook: Hook<MessageRender, unknown>): void;
  (event: "prompt.mention", hook: Hook<Mention, object>): void;
  (event: "session.start", hook: Hook<object, unknown>): void;
  (event: "session.end", hook: Hook<{ readonly reason: string }, unknown>): void;
  (event: "turn.complete", hook: Hook<TurnEnd, unknown>): void;
  (event: "tool.call", hook: Hook<ToolCallInput, ToolCallResult>): void;
  (event: "tool.check", hook: Hook<ToolCheckInput, Permission>): void;
  (
    event: `classic.${"SessionStart" | "UserPromptSubmit" | "MessageDisplay" | "Stop"}`,
    hook: Hook<ClassicEvent, ClassicResult>,
  ): void;
}
