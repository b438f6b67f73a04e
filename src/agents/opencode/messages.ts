// What the plugin sends to `copydesk hook --agent opencode`, and what it gets back.

/** The keys of each event, beside those that every hook's payload has. */
export interface PluginEvents {
  SessionStart: { readonly lostContext: boolean };
  Prompt: { readonly texts: readonly string[] };
  /** Files that a prompt brings with it, and tools' own errors. */
  OtherText: { readonly channel: "prompt" | "tool-output"; readonly texts: readonly string[] };
  ToolCall: { readonly tool: string; readonly callID: string; readonly args: unknown };
  ToolResult: PluginEvents["ToolCall"] & { readonly texts: readonly string[]; readonly metadata: unknown };
  Reply: { readonly text: string; readonly mayBeLast: boolean; readonly redraftsMade: number };
  Idle: { readonly lastReply: string; readonly wasContinued: boolean };
  SessionEnd: object;
}

/** Empty when the event may go ahead as it is. */
export interface PluginAnswer {
  /** What takes the place of the event's texts. */
  readonly texts?: readonly string[];
  readonly denial?: string;
  readonly toModel?: string;
  readonly systemMessage?: string;
}
