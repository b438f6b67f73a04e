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
  needs: () => ["model"],
  needsWhole: () => true,
  cannotFix: neverFixes,
  brief: ({ question }) => `Write so that the answer to this question is no: ${question}`,
  question: ({ question, model, command }) => ({ question, model, command }),
});
