import * as z from "zod";
import { countWords } from "../document/word-count";
import { defineCheck, neverFixes } from "./check";

export const maxWords = defineCheck({
  kind: "finder",
  name: "max-words",
  description: "A limit on the length of a reply's prose.",
  options: { limit: z.int().min(1).meta({ title: "Limit", description: "In words. Code does not count." }) },
  findsWholeText: true,
  isForLastMessage: true,
  needsWhole: () => true,
  cannotFix: neverFixes,
  brief: ({ limit }) => `Keep the last message of each turn to ${limit} words of prose or fewer.`,
  compile:
    ({ limit }) =>
    (document) => {
      const count = countWords(document);
      const message = `The reply has ${count} words of prose, and the limit is ${limit}.`;
      return count > limit ? [{ start: 0, end: document.source.length, message }] : [];
    },
});
