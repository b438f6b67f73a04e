import * as z from "zod";
import { GATE_DECISIONS } from "../../engine/nudges/examples";
import { LEVELS, type Nudge, type NudgePattern } from "../../engine/nudges/nudge";
import { once } from "../../engine/once";
import { exampleSettingKeys, nudgeConditions } from "./conditions";
import { provenanceKeys } from "./entry";

/** A nudge's `event` in a rule file, with the event that it stands for in every agent. These names are public. */
export const NUDGE_EVENT_TYPES = {
  UserPromptSubmit: "prompt",
  PreToolUse: "tool-call",
  PostToolUse: "tool-result",
  SessionStart: "session-start",
  Stop: "turn-end",
  SessionEnd: "session-end",
} as const satisfies Record<string, Nudge["on"]>;
type NudgeEventName = keyof typeof NUDGE_EVENT_TYPES;
export const NUDGE_EVENTS = Object.keys(NUDGE_EVENT_TYPES) as NudgeEventName[];

/** Every key of every pattern. Made on first use, as most runs meet no nudge. */
export const nudgeKeys = once(() => {
  const text = z.string().min(1);
  const count = z.int().min(1);

  const throttle = z.object({
    oncePer: z.enum(["day", "session"]).optional().meta({ title: "Once per" }),
    every: count.optional().meta({ title: "Every", description: "Only the Nth time, the 2Nth, and so on." }),
    persistsFor: count
      .optional()
      .meta({ title: "Persists for", description: "Only once it has held N times in a row." }),
  });

  return z.object({
    id: text.meta({ title: "Name" }),
    message: text.optional().meta({
      title: "Message",
      description: "It may hold {output}, {prompts}, {days}, {context} and {change}.",
    }),
    decision: z
      .enum(["deny", "ask"])
      .optional()
      .meta({ title: "Decision", description: "deny is the default. ask leaves it to you." }),
    via: z
      .enum(["direct", "model"])
      .optional()
      .meta({ title: "Via", description: "direct is the default. model has Claude repeat it." }),
    condition: text
      .optional()
      .meta({ title: "Condition", description: "In plain words. Claude decides whether it holds." }),
    command: text.optional().meta({ title: "Command", description: "What Claude is to propose." }),
    level: z.enum(LEVELS).optional().meta({ title: "Level", description: "warn is the default." }),
    escalateAfter: count
      .optional()
      .meta({ title: "Escalate after", description: "The level rises after each N firings." }),
    run: text.optional().meta({
      title: "Command that Copydesk runs",
      description:
        "Copydesk runs this shell line each time the entry fires. It gets the event on standard input, and prints {output}. To stop a command, name it under When.",
    }),
    title: text.optional().meta({ title: "Title", description: "Draws a box around the message." }),
    event: z.enum(NUDGE_EVENTS).optional().meta({ title: "Event" }),
    when: nudgeConditions().optional().meta({ title: "When", description: "All of these must hold." }),
    throttle: throttle.optional().meta({ title: "Throttle", advanced: true }),
    timeout: z
      .number()
      .positive()
      .max(600)
      .optional()
      .meta({ title: "Timeout", description: "In seconds; by default 10.", advanced: true }),
    examples: z
      .array(
        z
          .strictObject({
            input: z.string().optional(),
            write: text.optional(),
            read: text.optional(),
            tool: text.optional(),
            decision: z.enum(GATE_DECISIONS),
            ...exampleSettingKeys(),
          })
          .refine(
            ({ input, write, read }) => (input ?? write ?? read) !== undefined,
            'An example needs "input", "write" or "read". Add one.',
          ),
      )
      .optional()
      .meta({ description: "Sample calls, each with the decision that it should get." }),
    enabled: z.boolean().default(true).meta({ title: "Enabled" }),
    ...provenanceKeys,
  });
});
type NudgeKeys = ReturnType<typeof nudgeKeys>;

type Key = keyof NudgeKeys["shape"];

interface PatternInfo {
  /** What the pattern does, as the rule editor offers it. */
  readonly audience: string;
  readonly event: NudgeEventName;
  readonly needs: readonly Key[];
  readonly takes?: readonly Key[];
}

export const PATTERNS = {
  gate: {
    audience: "Stop the call, and tell Claude why",
    event: "PreToolUse",
    needs: ["message"],
    takes: ["decision", "examples"],
  },
  relay: {
    audience: "Tell me, word for word",
    event: "UserPromptSubmit",
    needs: ["message"],
    takes: ["via"],
  },
  "conditional-relay": {
    audience: "Tell me, if Claude finds it relevant",
    event: "UserPromptSubmit",
    needs: ["message", "condition"],
  },
  suggest: {
    audience: "Tell me, with a command to approve",
    event: "UserPromptSubmit",
    needs: ["message", "command"],
  },
  severity: {
    audience: "Tell me, by severity",
    event: "UserPromptSubmit",
    needs: ["message"],
    takes: ["level", "escalateAfter"],
  },
  directive: {
    audience: "Tell only Claude, as an instruction",
    event: "UserPromptSubmit",
    needs: ["message"],
  },
  inject: { audience: "Tell only Claude, as background", event: "PreToolUse", needs: [] },
  "side-effect": { audience: "Tell nobody, and run a command", event: "SessionEnd", needs: ["run"] },
} as const satisfies Record<NudgePattern, PatternInfo>;

export const PATTERN_NAMES = Object.keys(PATTERNS) as NudgePattern[];

/** A nudge as its schema gives it. */
export interface NudgeEntry extends z.output<NudgeKeys> {
  readonly pattern: NudgePattern;
  readonly event: NudgeEventName;
}

const OF_ONE_PATTERN: readonly Key[] = [
  "decision",
  "examples",
  "via",
  "condition",
  "command",
  "level",
  "escalateAfter",
];

export function nudgeSchema(pattern: NudgePattern): z.ZodObject {
  const { audience, event, needs, takes = [] }: PatternInfo = PATTERNS[pattern];
  const keys = Object.entries(nudgeKeys().shape) as [Key, z.ZodType][];
  const text = z.string().min(1);
  const shape = keys
    .filter(([key]) => !OF_ONE_PATTERN.includes(key) || needs.includes(key) || takes.includes(key))
    .map(([key, type]): [string, z.ZodType] => [
      key,
      needs.includes(key) ? text.meta({ ...type.meta() }) : type,
    ]);
  return z
    .object({
      id: text,
      pattern: z.literal(pattern),
      ...Object.fromEntries(shape),
      event: z.enum(NUDGE_EVENTS).default(event).meta({ title: "Event" }),
    })
    .meta({ description: audience });
}
