import * as z from "zod";
import type { Document } from "../document/document";
import { fill } from "../text/edit";
import { BREAK, MARKUP, OPAQUE } from "../text/fillers";
import { defineCheck, neverFixes } from "./check";

/** The segmenter slows down on a long text, so it is given a little at a time, cut at a space if there is one. */
const PIECE = /[^]{1,400}(?:\s|$)|[^]{1,400}/gu;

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

function countWords({ reading, identifiers }: Document): number {
  const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });
  const prose = fill(reading, identifiers, " ")
    .replaceAll(MARKUP, "")
    .replace(new RegExp(`[${OPAQUE}${BREAK}]+`, "g"), " ");
  let count = 0;
  for (const [piece] of prose.matchAll(PIECE)) {
    for (const { isWordLike } of segmenter.segment(piece)) if (isWordLike) count++;
  }
  return count;
}
