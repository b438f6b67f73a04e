import * as z from "zod";
import type { Conditions } from "../../engine/conditions/conditions";
import type { ListName } from "../../engine/config";
import { once } from "../../engine/once";
import { EFFECT_NAMES } from "../../engine/shell/effects";

// Made on first use, as most runs meet no condition.

const text = z.string().min(1);

const sharedKeys = once(() => {
  const oneOrMany = z.union([text.max(4096), z.array(text.max(4096)).min(1)]);
  const some = (title: string, description: string): z.ZodOptional<typeof oneOrMany> =>
    oneOrMany.optional().meta({ title, description });
  return {
    tool: oneOrMany
      .optional()
      .meta({ title: "Tool", description: "The tool's name, as the agent shows it. * matches anything." }),
    runs: oneOrMany
      .optional()
      .meta({ title: "Claude runs", description: "A program and its subcommand, such as git push." }),
    with: oneOrMany
      .optional()
      .meta({ title: "With", description: "Any of these arguments. * matches anything." }),
    does: z
      .union([z.enum(EFFECT_NAMES), z.array(z.enum(EFFECT_NAMES)).min(1)])
      .optional()
      .meta({
        title: "Does",
        description: `What a command does, however it is spelled: ${EFFECT_NAMES.join(", ")}.`,
        advanced: true,
      }),
    matches: text.optional().meta({
      title: "Matches",
      description:
        "A regular expression on the prompt, command line or file path, also from the project's root.",
    }),
    ignoreCase: z.boolean().optional().meta({ title: "Ignore case", description: "For Matches." }),
    writes: some(
      "Writes",
      "The call creates, changes or deletes such a file. Globs from the project's root.",
    ),
    exists: z
      .boolean()
      .optional()
      .meta({ title: "Exists", description: "For Writes: the file is there already.", whenUnset: "either" }),
    weakensTests: z.boolean().optional().meta({
      title: "Weakens tests",
      description: "The call skips, focuses or deletes a test, or takes its assertions.",
      whenUnset: "either",
    }),
    passed: some("Passed", "Such a command has succeeded since the last change to the source."),
    ran: some("Ran", "Such a command was run in this session."),
    read: some("Read", "Such a file was read in this session."),
    changed: some("Changed", "Such a file was changed in this session."),
    asked: text.optional().meta({
      title: "Asked",
      description: "A regular expression on your latest prompt, in any letter case.",
    }),
    branch: some("Branch", "The git branch. * matches anything."),
    agent: z.enum(["main", "subagent"]).optional().meta({ title: "Agent" }),
    shorterThan: z
      .int()
      .min(1)
      .optional()
      .meta({ title: "Shorter than", description: "The reply has fewer words." }),
  };
});

const nudgeOnlyKeys = once(() => {
  const count = z.int().min(1);
  const days = z.number().min(0).meta({ title: "Days" });
  const path = text.meta({ title: "Path" });
  return {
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
    succeeds: text
      .optional()
      .meta({ title: "Succeeds", description: "Copydesk runs this shell line. It must exit with 0." }),
  };
});

/** `not` holds the same keys, and may hold one more `not`. */
function withNot(keys: z.ZodRawShape): z.ZodType<Conditions> {
  const innermost = z.object(keys);
  const inner = innermost.extend({ not: innermost.optional().meta({ title: "Unless" }) });
  return innermost.extend({
    not: inner.optional().meta({ title: "Unless", description: "These do not all hold." }),
  });
}

export const ruleConditions = once(() => withNot(sharedKeys()));
export const nudgeConditions = once(() => withNot({ ...sharedKeys(), ...nudgeOnlyKeys() }));

export function conditionNames(list: ListName): string[] {
  return Object.keys({ ...sharedKeys(), ...(list === "nudges" && nudgeOnlyKeys()) });
}

/** The keys that say where an example takes place. */
export const exampleSettingKeys = once(() => {
  const actions = ["asked", "ran", "read", "changed", "fetched"] as const;
  const step = z
    .strictObject({
      ...Object.fromEntries(actions.map((action) => [action, text.optional()])),
      failed: z.boolean().optional(),
      output: z.string().optional(),
    })
    .refine(
      (each) => actions.filter((action) => action in each).length === 1,
      'A step has one of "asked", "ran", "read", "changed" and "fetched".',
    );
  return {
    session: z.array(step).optional(),
    files: z.record(text, z.string()).optional(),
    branch: text.optional(),
    agent: z.enum(["main", "subagent"]).optional(),
  };
});
