import * as z from "zod";
import { once } from "../../engine/once";

export const NUDGE_EVENTS = [
  "UserPromptSubmit",
  "PreToolUse",
  "PostToolUse",
  "SessionStart",
  "Stop",
  "SessionEnd",
] as const;
export type NudgeEvent = (typeof NUDGE_EVENTS)[number];

export const LEVELS = ["info", "warn", "critical"] as const;

/** Every key of every pattern. Made on first use, as most runs meet no nudge. */
export const nudgeKeys = once(() => {
  const text = z.string().min(1);
  const oneOrMany = z.union([text, z.array(text).min(1)]);
  const count = z.int().min(1);
  const days = z.number().min(0).meta({ title: "Days" });
  const path = text.meta({ title: "Path" });

  const when = z.object({
    tool: oneOrMany
      .optional()
      .meta({ title: "Tool", description: "Such as Bash or Write. * matches anything." }),
    runs: oneOrMany
      .optional()
      .meta({ title: "Runs", description: "A program and its subcommand, such as git push." }),
    with: oneOrMany
      .optional()
      .meta({ title: "With", description: "Any of these arguments. * matches anything." }),
    matches: text.optional().meta({
      title: "Matches",
      description: "A regular expression on the prompt, command line or file path.",
    }),
    ignoreCase: z.boolean().optional().meta({ title: "Ignore case", description: "For Matches." }),
    olderThan: z
      .strictObject({ path, days })
      .optional()
      .meta({ title: "A file is older than", advanced: true }),
    newerThan: z
      .strictObject({
        path,
        than: text.meta({ title: "Than" }),
        days: days.default(0).meta({ title: "By days" }),
      })
      .optional()
      .meta({ title: "A file is newer than another", advanced: true }),
    unchangedFor: z
      .strictObject({ path, prompts: count.meta({ title: "Prompts" }) })
      .optional()
      .meta({ title: "A file is unchanged for", advanced: true }),
    contextAbove: z
      .number()
      .min(0)
      .max(100)
      .optional()
      .meta({ title: "Context above", description: "In percent." }),
    succeeds: text.optional().meta({ title: "Succeeds", description: "A shell line that must exit with 0." }),
  });

  const throttle = z.object({
    oncePer: z.enum(["day", "session"]).optional().meta({ title: "Once per" }),
    every: count.optional().meta({ title: "Every", description: "Only the Nth time, the 2Nth, and so on." }),
    persistsFor: count
      .optional()
      .meta({ title: "Persists for", description: "Only once it has held N times in a row." }),
  });

  return z.object({
    id: text.meta({ title: "Name" }),
    message: text
      .optional()
      .meta({ title: "Message", description: "It may hold {output}, {prompts}, {days} and {context}." }),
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
      title: "Run",
      description: "A shell line. It gets the event on standard input, and prints {output}.",
    }),
    title: text.optional().meta({ title: "Title", description: "Draws a box around the message." }),
    event: z.enum(NUDGE_EVENTS).optional().meta({ title: "Event" }),
    when: when.optional().meta({ title: "When", description: "All of these must hold." }),
    throttle: throttle.optional().meta({ title: "Throttle", advanced: true }),
    timeout: z
      .number()
      .positive()
      .max(600)
      .optional()
      .meta({ title: "Timeout", description: "In seconds; by default 10.", advanced: true }),
    enabled: z.boolean().default(true).meta({ title: "Enabled" }),
  });
});
type NudgeKeys = ReturnType<typeof nudgeKeys>;

type Key = keyof NudgeKeys["shape"];

interface PatternInfo {
  /** The answer to "Who must see this?" that leads to the pattern. */
  readonly audience: string;
  readonly event: NudgeEvent;
  readonly needs: readonly Key[];
  readonly takes?: readonly Key[];
}

export const PATTERNS = {
  gate: {
    audience: "Claude, and the call must be stopped",
    event: "PreToolUse",
    needs: ["message"],
    takes: ["decision"],
  },
  relay: { audience: "I must, word for word", event: "UserPromptSubmit", needs: ["message"], takes: ["via"] },
  "conditional-relay": {
    audience: "I must, if Claude finds it relevant",
    event: "UserPromptSubmit",
    needs: ["message", "condition"],
  },
  suggest: {
    audience: "I must, with a command to approve",
    event: "UserPromptSubmit",
    needs: ["message", "command"],
  },
  severity: {
    audience: "I must, the sooner the graver it is",
    event: "UserPromptSubmit",
    needs: ["message"],
    takes: ["level", "escalateAfter"],
  },
  directive: { audience: "Only Claude, as an instruction", event: "UserPromptSubmit", needs: ["message"] },
  inject: { audience: "Only Claude, as background", event: "PreToolUse", needs: [] },
  "side-effect": { audience: "Nobody: just run a command", event: "SessionEnd", needs: ["run"] },
} as const satisfies Record<string, PatternInfo>;

export type Pattern = keyof typeof PATTERNS;
export const PATTERN_NAMES = Object.keys(PATTERNS) as Pattern[];

export interface Nudge extends z.output<NudgeKeys> {
  readonly pattern: Pattern;
  readonly event: NudgeEvent;
}

const OF_ONE_PATTERN: readonly Key[] = ["decision", "via", "condition", "command", "level", "escalateAfter"];

export function nudgeSchema(pattern: Pattern): z.ZodObject {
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
