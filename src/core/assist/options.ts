import * as z from "zod";

const feature = (description: string): z.ZodOptional<z.ZodBoolean> =>
  z.boolean().optional().meta({ description });

export const assistSchema = z.object({
  tokens: feature("Count the prompt's tokens, and underline secrets."),
  spelling: feature("Offer corrections for typos."),
  history: feature("Recall earlier prompts."),
  complete: feature("Complete tickets, symbols and paths."),
  predict: feature("Offer the next word, from your earlier prompts."),
  normalize: feature("Offer to tidy spacing, curly quotes and dictated fillers."),
  expand: z
    .record(z.string().regex(/\S/, "A term cannot be blank."), z.string())
    .optional()
    .meta({ description: "Abbreviations or misheard phrases, each with what to write." }),
  debounce_ms: z
    .int()
    .min(0)
    .max(10_000)
    .optional()
    .meta({ description: "How long typing must pause. By default, 500." }),
  language: z.string().optional().meta({ description: "en-US or en-GB. By default, both spellings pass." }),
  words: z.array(z.string()).optional().meta({ description: "Words that are never typos." }),
  tickets: z
    .union([z.array(z.string()), z.record(z.string(), z.string())])
    .optional()
    .meta({ description: "Ticket ids to complete, or a map from ids to titles." }),
  budget: z.int().min(1).optional().meta({ description: "Warn when a prompt passes this many tokens." }),
});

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
