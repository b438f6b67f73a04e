// The part of opencode's plugin API that Copydesk uses. `@opencode-ai/plugin` has all of it.

/** One part of a message. The model reads a `synthetic` text, and the screen leaves it out. */
export interface Part {
  readonly id?: string;
  readonly sessionID?: string;
  readonly messageID?: string;
  readonly type: string;
  text?: string;
  readonly synthetic?: boolean;
  readonly metadata?: Readonly<Record<string, unknown>>;
  /** Of a tool's call. */
  readonly state?: { readonly status: string; error?: string };
}

/** Who answers a prompt. A prompt that leaves these out switches to the default agent. */
export interface Responder {
  readonly agent?: string;
  readonly model?: { readonly providerID: string; readonly modelID: string; readonly variant?: string };
}

/** A message of the user's or the model's. */
export interface Message {
  readonly info: Responder & {
    readonly id: string;
    readonly sessionID: string;
    readonly role: string;
    /** True for the summary of a compacted conversation. */
    readonly summary?: unknown;
  };
  readonly parts: Part[];
}

/** A request to add a message to a session. */
interface PromptRequest {
  readonly path: { id: string };
  readonly body: Responder & { variant?: string; noReply?: boolean; parts: Part[] };
}

/** What opencode gives a plugin. */
export interface PluginInput {
  readonly directory: string;
  readonly client: {
    readonly session: {
      get(request: { path: { id: string } }): Promise<{ data?: { parentID?: string } }>;
      message(request: { path: { id: string; messageID: string } }): Promise<{ data?: Message }>;
      prompt(request: PromptRequest): Promise<unknown>;
      promptAsync(request: PromptRequest): Promise<unknown>;
    };
    readonly tui: { showToast(request: { body: { message: string; variant: string } }): Promise<unknown> };
  };
}

/** A call, as both of its hooks get it. */
export interface ToolUse {
  readonly tool: string;
  readonly sessionID: string;
  readonly callID: string;
}

/** A built-in tool's result has `output`, and an MCP tool's has `content`. */
export interface ToolResult {
  output?: string;
  readonly metadata?: { readonly exit?: unknown };
  readonly content?: (Part & { readonly resource?: { text?: string } })[];
}

/** Each hook changes its second argument in place. One that throws stops the prompt or the call. */
export interface Hooks {
  "chat.message"(
    input: { sessionID: string },
    output: { message: Message["info"]; parts: Part[] },
  ): Promise<void>;
  "tool.execute.before"(input: ToolUse, output: { args: unknown }): Promise<void>;
  "tool.execute.after"(input: ToolUse & { args: unknown }, output?: ToolResult): Promise<void>;
  /** Before each request to the model. What it changes is not stored. */
  "experimental.chat.messages.transform"(input: object, output: { messages: Message[] }): Promise<void>;
  "experimental.text.complete"(
    input: { sessionID: string; messageID: string },
    output: { text: string },
  ): Promise<void>;
  /** opencode does not wait for this one. */
  event(input: { event: { type: string; properties: { sessionID?: string } } }): Promise<void>;
  dispose(): Promise<void>;
}
