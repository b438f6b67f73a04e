import * as z from "zod";

// The events of `copydesk hook` and their answers. These names are public; see docs/hooks.md.
// Keys that are not named here pass through to handlers.

const event = <Name extends string, Shape extends z.ZodRawShape>(
  name: Name,
  shape: Shape,
): z.ZodObject<{ hook_event_name: z.ZodLiteral<Name> } & Shape, z.core.$loose> =>
  z.looseObject({ hook_event_name: z.literal(name), ...shape });

const piece = {
  message_id: z.string().optional(),
  index: z.int().min(0).default(0),
  final: z.boolean().default(true),
};

export const hookEvent = z.discriminatedUnion("hook_event_name", [
  event("PreResponse", {
    response_text: z.string(),
    attempt: z.number().nullish(),
    agent_id: z.string().nullish(),
    sources: z.array(z.string()).optional(),
  }),
  event("PreResponseChunk", { ...piece, delta: z.string() }),
  event("PostResponse", { response_text: z.string() }),
  event("MessageDisplay", { ...piece, delta: z.string().optional(), message: z.string().optional() }),
  event("UserInputChange", { input: z.string(), cursor_position: z.int().min(0).optional() }),
  event("pre_gateway_text_send", {
    text: z.string(),
    platform: z.string().nullish(),
    finalize: z.boolean().default(true),
  }),
  event("SessionStart", { source: z.string().optional() }),
  event("UserPromptSubmit", { prompt: z.string() }),
  event("PreToolUse", { tool_name: z.string(), tool_input: z.record(z.string(), z.unknown()) }),
  event("PostToolUse", { tool_response: z.unknown().optional() }),
  event("SessionEnd", {}),
  event("Stop", {
    last_assistant_message: z.string().default(""),
    stop_hook_active: z.boolean().default(false),
  }),
]);

export type HookEvent = z.output<typeof hookEvent>;
export type EventNamed<Name extends HookEvent["hook_event_name"]> = Extract<
  HookEvent,
  { hook_event_name: Name }
>;

export interface HookAnswer {
  readonly systemMessage?: string;
  readonly decision?: "block";
  readonly reason?: string;
  readonly hookSpecificOutput?: {
    readonly hookEventName: string;
    /** Never "allow": to `PreToolUse` that would skip the user's permission prompt. */
    readonly permissionDecision?: "deny" | "ask" | "modify";
    readonly permissionDecisionReason?: string;
    readonly modifiedResponse?: string;
    readonly displayContent?: string;
    readonly additionalContext?: string;
    readonly updatedToolOutput?: unknown;
    readonly suppressOriginalPrompt?: true;
  };
  readonly suggestion?: string;
  readonly annotation?: string;
  readonly action?: "rewrite" | "block";
  readonly text?: string;
}
