import * as z from "zod";

const feature = (title: string, description: string): z.ZodOptional<z.ZodBoolean> =>
  z.boolean().optional().meta({ title, description, whenUnset: "only in VS Code" });

export const assistSchema = z.object({
  tokens: feature("Token meter", "Count the prompt's tokens, and underline secrets."),
  spelling: feature("Typos", "Offer corrections for typos."),
  history: feature("Recall", "Recall earlier prompts."),
  complete: feature("Completion", "Complete tickets, symbols and paths."),
  predict: feature("Next word", "Offer the next word, from your earlier prompts."),
  normalize: feature("Tidying", "Offer to tidy spacing, curly quotes and dictated fillers."),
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
  words: z
    .array(z.string())
    .optional()
    .meta({ title: "Own words", description: "Words that are never typos." }),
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

export function isAnyFeatureOn({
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
