import * as z from "zod";
import { once } from "../../engine/once";

// The events of `copydesk hook` and their answers. These names are public; see docs/hooks.md.
// Keys that are not named here pass through to handlers.

const piece = (): {
  message_id: z.ZodOptional<z.ZodString>;
  index: z.ZodDefault<z.ZodInt>;
  final: z.ZodDefault<z.ZodBoolean>;
} => ({
  message_id: z.string().optional(),
  index: z.int().min(0).default(0),
  final: z.boolean().default(true),
});

/** Each is made on first use, since a bridge's process sees one event. */
const SHAPES = {
  PreResponse: () => ({
    response_text: z.string(),
    attempt: z.number().nullish(),
    agent_id: z.string().nullish(),
    sources: z.array(z.string()).optional(),
  }),
  PreResponseChunk: () => ({ ...piece(), delta: z.string() }),
  PostResponse: () => ({ response_text: z.string() }),
  MessageDisplay: () => ({ ...piece(), delta: z.string().optional(), message: z.string().optional() }),
  UserInputChange: () => ({ input: z.string(), cursor_position: z.int().min(0).optional() }),
  pre_gateway_text_send: () => ({
    text: z.string(),
    platform: z.string().nullish(),
    finalize: z.boolean().default(true),
  }),
  SessionStart: () => ({ source: z.string().optional() }),
  UserPromptSubmit: () => ({ prompt: z.string() }),
  PreToolUse: () => ({ tool_name: z.string(), tool_input: z.record(z.string(), z.unknown()) }),
  PostToolUse: () => ({ tool_response: z.unknown().optional() }),
  SessionEnd: () => ({}),
  Stop: () => ({
    last_assistant_message: z.string().default(""),
    stop_hook_active: z.boolean().default(false),
  }),
};
type Shapes = typeof SHAPES;

export type EventNamed<Name extends keyof Shapes> = Name extends unknown
  ? z.output<z.ZodObject<ReturnType<Shapes[Name]>, z.core.$loose>> & { hook_event_name: Name }
  : never;
export type HookEvent = EventNamed<keyof Shapes>;

const SCHEMAS = new Map(
  Object.entries(SHAPES).map(([name, shape]) => [name, once(() => z.looseObject(shape()))]),
);

/** The event, or why it is not one that Copydesk handles. */
export function readHookEvent(body: unknown): HookEvent | string {
  const name = String((body as { hook_event_name?: unknown } | undefined)?.hook_event_name);
  const { data, error } = SCHEMAS.get(name)?.().safeParse(body) ?? {};
  return (
    (data as HookEvent | undefined) ??
    (error ? z.prettifyError(error) : `Its name is none of ${Object.keys(SHAPES).join(", ")}.`)
  );
}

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
