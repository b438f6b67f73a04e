import * as z from "zod";
import { defineCheck, neverFixes } from "./check";

export const judge = defineCheck({
  kind: "judge",
  name: "judge",
  description: "A question that a model answers about each text. It costs a model call each time.",
  options: {
    question: z
      .string()
      .min(1)
      .meta({ title: "Question", description: "Put it so that yes means the text breaks the rule." }),
    sees: z
      .preprocess(
        (value) => (typeof value === "string" ? [value] : value),
        z.array(z.enum(["prompt", "steps", "diff"])),
      )
      .optional()
      .meta({
        title: "Sees",
        description:
          "What the judge is shown beside the text: your latest prompt, the steps since, and their changes to files.",
      }),
    model: z
      .string()
      .min(1)
      .default("haiku")
      .meta({ title: "Model", description: "Asked through Claude Code's own sign-in." }),
    command: z.string().min(1).optional().meta({
      title: "Command",
      description:
        "Used where the mod is not: it gets the prompt on standard input, and prints a model's answer.",
      advanced: true,
    }),
  },
  needs: ({ sees = [] }) => [
    "model",
    ...(sees.length > 0 ? ["session" as const] : []),
    ...sees.filter((part) => part === "diff"),
  ],
  needsWhole: () => true,
  cannotFix: neverFixes,
  brief: ({ question }) => `Write so that the answer to this question is no: ${question}`,
  question: ({ question, model, command, sees = [] }) => ({ question, model, command, sees }),
});
