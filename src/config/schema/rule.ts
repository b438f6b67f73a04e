import * as z from "zod";
import { CHANNELS } from "../../engine/channels";
import type { Check } from "../../engine/checks/check";
import type { ListName } from "../../engine/config";
import { SCOPES } from "../../engine/document/document";
import { NODE_TYPES } from "../../engine/document/nodes";
import { DECISIONS } from "../../engine/review/verdict";
import { ACTIONS } from "../../engine/rule";
import { assistSchema } from "./assist";
import { exampleSettingKeys, ruleConditions } from "./conditions";
import { provenanceKeys } from "./entry";

// zod would compile each schema, which costs a short process more than it saves.
z.config({ jitless: true });

export const RULE_FILE_VERSION = 1;

/** The lists whose entries have an id, and merge by it. */
export const LIST_NAMES: readonly ListName[] = ["rules", "nudges"];

/** The keys that every rule has, whatever its check. Titles and descriptions are shown in the editor. */
export const commonRuleKeys = z.object({
  id: z.string().min(1).meta({ title: "Name", description: "Names the rule in findings and notices." }),
  action: z
    .enum(ACTIONS)
    .optional()
    .meta({
      title: "Action",
      description:
        "fix rewrites the text, redraft sends it back to Claude, block withholds it, and warn only tells you. " +
        "By default, a finding is fixed if it has a replacement, and redrafted if not.",
    }),
  reason: z.string().optional().meta({
    title: "Reason",
    description: "Told to Claude on a redraft, and to you on a block or a warning.",
  }),
  enabled: z.boolean().default(true).meta({ title: "Enabled" }),
  on: z
    .preprocess((value) => (typeof value === "string" ? [value] : value), z.array(z.enum(CHANNELS)).min(1))
    .optional()
    .meta({ title: "Applies to", description: "By default, response and outbound.", advanced: true }),
  paths: z
    .array(
      z
        .string()
        .min(1)
        .max(4096)
        .regex(/^(?!!$)/, '"!" excludes the files that follow it. Write them, as in "!docs/**".'),
    )
    .min(1)
    .optional()
    .meta({
      title: "Files",
      description:
        "For the file channel: globs from the project's root. By default, Markdown and text files.",
      advanced: true,
    }),
  platforms: z.array(z.string().min(1)).min(1).optional().meta({
    title: "Platforms",
    description: "For the outbound channel: the chat platforms. By default, all.",
    advanced: true,
  }),
  retry: z.enum(["hidden", "turn"]).optional().meta({
    title: "Redraft by",
    description: "hidden is a side call that leaves no trace. turn is a real step, which can use tools.",
    advanced: true,
  }),
  scope: z
    .enum([...SCOPES, "comments"])
    .optional()
    .meta({
      title: "Scope",
      description:
        "prose spares code, URLs, paths and quotations. It is the default, except for secrets and pii. text spares only code, URLs and markup. comments reads the comments of source files.",
      advanced: true,
    }),
  when: z
    .lazy(ruleConditions)
    .optional()
    .meta({ title: "When", description: "All of these must hold.", advanced: true }),
  except: z
    .array(z.string().min(1))
    .optional()
    .meta({ title: "Except in", description: "Phrases inside which the rule is silent.", advanced: true }),
  in: z
    .preprocess((value) => (typeof value === "string" ? [value] : value), z.array(z.enum(NODE_TYPES)).min(1))
    .optional()
    .meta({
      title: "Only in",
      description: "The parts of a text in which the rule looks. By default, all.",
      advanced: true,
    }),
  delete: z.enum(["sentence"]).optional().meta({
    title: "Delete",
    description: "The fix deletes the whole sentence in which something is found.",
    advanced: true,
  }),
  onError: z.enum(["allow", "block"]).optional().meta({
    title: "If the rule fails",
    description:
      "allow delivers the text with a notice. It is the default, except for a rule that blocks or masks.",
    advanced: true,
  }),
  examples: z
    .array(
      z
        .strictObject({
          input: z.string(),
          output: z.string().optional(),
          decision: z.enum(DECISIONS).optional(),
          file: z.string().min(1).optional(),
          ...exampleSettingKeys(),
        })
        .refine(
          ({ output, decision }) => (output ?? decision) !== undefined,
          'An example needs "output" or "decision". Add one.',
        ),
    )
    .optional()
    .meta({ description: "Sample texts, each with the output or the decision that it should get." }),
  ...provenanceKeys,
});

export function ruleSchema(check: Check): z.ZodObject {
  const { id, ...rest } = commonRuleKeys.shape;
  return z
    .object({ id, check: z.literal(check.name), ...check.options, ...rest })
    .meta({ description: check.description });
}

/** The top-level keys that say which other files apply. */
export const layerKeys = {
  extends: z
    .union([z.array(z.string().min(1)), z.string().min(1)])
    .optional()
    .meta({
      description: "Rule files that come before this one: relative paths, or installed npm packages.",
    }),
  root: z.boolean().optional().meta({
    description:
      "Leaves out the rule files of the folders above this project, apart from their locked entries.",
  }),
};

/** The top-level keys that take the value of the last layer that sets them. */
export const settingsSchema = z.object({
  redrafts: z
    .int()
    .min(0)
    .default(2)
    .meta({ title: "Redrafts", description: "How many new drafts to ask for, at most." }),
  whenExhausted: z.enum(["deliver", "block"]).default("deliver").meta({
    title: "After the last redraft",
    description: "What happens to a reply that still breaks a rule after the last redraft.",
  }),
  brief: z
    .boolean()
    .default(true)
    .meta({ title: "Brief Claude", description: "Tell the model the rules at the start of a session." }),
  mark: z.boolean().default(true).meta({
    title: "Mark changed replies",
    description: "In Claude Code, show one line under a reply that a rule has changed.",
  }),
  audit: z
    .enum(["findings", "full", "off"])
    .default("findings")
    .meta({ title: "Audit log", description: "What the audit log keeps." }),
  assist: assistSchema
    .default({})
    .meta({ title: "Typing assist", description: "Help while you type a prompt." }),
});

/** The settings, with their defaults filled in. */
export type Settings = z.output<typeof settingsSchema>;
