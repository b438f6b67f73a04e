import * as z from "zod";
import type { Document } from "../document/document";
import { countWords } from "../document/word-count";
import { firstIndex, type Range } from "../text/range";
import { defineCheck, neverFixes } from "./check";

/** What has been shown cannot be shortened, so the rest of the limit is kept for a new draft of what follows. */
const SHARE_THAT_STREAMS = 1 / 2;

export const maxWords = defineCheck({
  kind: "finder",
  name: "max-words",
  description: "A limit on the length of a reply's prose.",
  options: { limit: z.int().min(1).meta({ title: "Limit", description: "In words. Code does not count." }) },
  findsWholeText: true,
  isForLastMessage: true,
  countsUpTo: ({ limit }) => limit,
  cannotFix: neverFixes,
  brief: ({ limit }) => `Keep the last message of each turn to ${limit} words of prose or fewer.`,
  compile:
    ({ limit }) =>
    (document, { isUnfinished, wordsBefore = 0 }) => {
      const count = wordsBefore + countWords(document);
      const most = isUnfinished ? limit * SHARE_THAT_STREAMS : limit;
      if (count <= most) return [];
      const start = isUnfinished ? offsetPast(most - wordsBefore, document) : 0;
      const message = `The reply has ${count} words of prose, and the limit is ${limit}. Cut at least ${count - limit}.`;
      return [{ start, end: document.source.length, message }];
    },
});

/** The start of the block in which the count of words goes past a limit. */
function offsetPast(limit: number, document: Document): number {
  const { blocks, reading, identifiers } = document;
  const isPast = ({ end }: Range): boolean =>
    countWords(
      {
        ...document,
        reading: reading.slice(0, end),
        identifiers: identifiers.filter(({ start }) => start < end),
      },
      limit,
    ) > limit;
  return blocks[firstIndex(blocks, isPast)]?.start ?? 0;
}
