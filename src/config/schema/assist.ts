import * as z from "zod";

const feature = (title: string, description: string): z.ZodOptional<z.ZodBoolean> =>
  z.boolean().optional().meta({ title, description, whenUnset: "only in VS Code" });

export const assistSchema = z.object({
  tokens: feature("Token meter", "Count the prompt's tokens."),
  secrets: z.boolean().optional().meta({
    title: "Warning about secrets",
    description: "Underline keys and passwords in the prompt.",
    whenUnset: "with any other help",
  }),
  spelling: feature("Typos", "Offer corrections for typos."),
  history: feature("Recall", "Recall earlier prompts."),
  complete: feature("Completion", "Complete tickets, symbols and paths."),
  predict: feature("Next word", "Offer the next word, from your earlier prompts."),
  normalize: z.boolean().optional().meta({
    title: "Tidying",
    description: "Offer to tidy spacing, curly quotes and dictated fillers.",
    whenUnset: "off",
  }),
  expand: z
    .record(z.string().regex(/\S/, "A term cannot be blank."), z.string())
    .optional()
    .meta({ title: "Expand", description: "Abbreviations or misheard phrases, each with what to write." }),
  debounce_ms: z
    .int()
    .min(0)
    .max(10_000)
    .optional()
    .meta({ title: "Pause", description: "How long typing must pause, in milliseconds. By default, 500." }),
  language: z
    .string()
    .optional()
    .meta({ title: "Language", description: "en-US or en-GB. By default, both spellings pass." }),
  words: z.array(z.string()).optional().meta({
    title: "Own words",
    description: "Words that are never typos. The lists of all rule files add up.",
  }),
  tickets: z
    .union([
      z.array(z.string()).meta({ title: "Ids" }),
      z.record(z.string(), z.string()).meta({ title: "Ids with titles", columns: ["Id", "Title"] }),
    ])
    .optional()
    .meta({ title: "Tickets", description: "Ticket ids to complete, or a map from ids to titles." }),
  budget: z
    .int()
    .min(1)
    .optional()
    .meta({ title: "Budget", description: "Warn when a prompt passes this many tokens." }),
});

/** A rule file's settings for help while typing. */
export type AssistOptions = z.output<typeof assistSchema>;

function isAnyOtherFeatureOn({
  tokens,
  spelling,
  history,
  complete,
  predict,
  normalize,
  expand,
  budget,
}: AssistOptions): boolean {
  return [tokens, spelling, history, complete, predict, normalize, expand, budget].some(Boolean);
}

/** It comes with any other help, and stays when the meter is switched off. */
export function warnsOfSecrets(options: AssistOptions): boolean {
  return options.secrets ?? (options.tokens !== undefined || isAnyOtherFeatureOn(options));
}

export function isAnyFeatureOn(options: AssistOptions): boolean {
  return warnsOfSecrets(options) || isAnyOtherFeatureOn(options);
}

/** The last layer that has `assist` decides, except that the words of all layers add up. A layer with only words changes nothing else. */
export function mergeAssist(layers: readonly unknown[]): AssistOptions {
  const all = layers.map((layer) => assistSchema.parse(layer ?? {}));
  const words = [...new Set(all.flatMap((each) => each.words ?? []))];
  const last = all.findLast((each, i) => layers[i] !== undefined && Object.keys(each).join() !== "words");
  return words.length > 0 ? { ...last, words } : { ...last };
}
