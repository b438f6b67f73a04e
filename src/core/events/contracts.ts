import * as z from "zod";

// The events of `copydesk hook` and their answers. These names are public; see docs/hooks.md.

const common = z.object({ session_id: z.string().nullish(), cwd: z.string().nullish() });

export const hookEvent = z.discriminatedUnion("hook_event_name", [
  common.extend({
    hook_event_name: z.literal("PreResponse"),
    response_text: z.string(),
    attempt: z.number().nullish(),
  }),
  common.extend({
    hook_event_name: z.literal("MessageDisplay"),
    message: z.string().optional(),
    message_id: z.string().optional(),
    index: z.int().min(0).default(0),
    final: z.boolean().default(true),
    delta: z.string().optional(),
  }),
  common.extend({
    hook_event_name: z.literal("Stop"),
    last_assistant_message: z.string().default(""),
    stop_hook_active: z.boolean().default(false),
  }),
  common.extend({ hook_event_name: z.literal("UserInputChange"), input: z.string() }),
  common.extend({
    hook_event_name: z.literal("pre_gateway_text_send"),
    text: z.string(),
    finalize: z.boolean().default(true),
  }),
]);

export type HookEvent = z.output<typeof hookEvent>;
export type EventNamed<Name extends HookEvent["hook_event_name"]> = Extract<
  HookEvent,
  { hook_event_name: Name }
>;

export interface HookAnswer {
  readonly systemMessage?: string;
  readonly hookSpecificOutput?: {
    readonly hookEventName: string;
    readonly permissionDecision?: "deny" | "modify";
    readonly permissionDecisionReason?: string;
    readonly modifiedResponse?: string;
    readonly displayContent?: string;
    readonly additionalContext?: string;
  };
  readonly suggestion?: string;
  readonly annotation?: string;
  readonly action?: "rewrite" | "block";
  readonly text?: string;
}
