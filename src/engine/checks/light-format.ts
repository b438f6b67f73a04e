import * as z from "zod";
import { type Document, isInside, SourceText } from "../document/document";
import type { DocumentNode } from "../document/nodes";
import { deleteSentence } from "../document/rewording";
import { countWords, STREAM_MARGIN } from "../document/word-count";
import { once } from "../once";
import { BREAK, MARKUP } from "../text/fillers";
import { quote } from "../text/quote";
import { slice } from "../text/range";
import { defineCheck, type Hit } from "./check";

const SAYS_NOTHING =
  /^(?:the |short |quick )?(?:summary|answer|overview|results?|solution|explanation|conclusion|response|tl;?dr):?$/i;

const opensLine = once(() => new RegExp(`(?:^|[\\n${BREAK}])[ \\p{Extended_Pictographic}\\ufe0f]*$`, "u"));
const IS_LABEL = new RegExp(`^(?:[:.?!]${MARKUP}{2}|[^]{3}(?::| [-–—(]|[ \\t]*(?:$|[\\r\\n${BREAK}])))`);

export const lightFormat = defineCheck({
  kind: "finder",
  name: "light-format",
  description: "Headings and bold lead-ins in a short reply, which become plain text.",
  options: {
    limit: z.int().min(1).default(150).meta({
      title: "Short means",
      description: "A reply of up to this many words. Code does not count.",
    }),
  },
  brief: ({ limit }) => `Use no headings or bold lead-ins in a reply of up to ${limit} words.`,
  countsUpTo: ({ limit }) => limit + STREAM_MARGIN,
  unfinishedAt(text, { limit }, wordsBefore) {
    if (wordsBefore > limit + STREAM_MARGIN || !/^[\s>]*#|\*\*|__|^[=-]+\s*$/m.test(text)) return undefined;
    const document = new SourceText(text).document("prose");
    return isLonger(document, limit + STREAM_MARGIN - wordsBefore)
      ? undefined
      : formatting(document)[0]?.start;
  },
  compile:
    ({ limit }) =>
    (document, { wordsBefore = 0 }) =>
      isFormatted(document) && !isLonger(document, limit - wordsBefore) ? formatting(document) : [],
});

function isFormatted({ nodes }: Document): boolean {
  return nodes.some(({ type }) => type === "heading" || type === "strong");
}

function isLonger(document: Document, limit: number): boolean {
  return limit < 0 || countWords(document, limit) > limit;
}

function formatting(document: Document): Hit[] {
  return document.nodes
    .filter((node) => !isInside(document, node, "quotation"))
    .flatMap((node) => {
      if (node.type === "heading") return [plainHeading(document, node)];
      return node.type === "strong" && isLeadIn(document, node) ? [plainLeadIn(document, node)] : [];
    });
}

function plainHeading(document: Document, heading: DocumentNode): Hit {
  const { source, blocks } = document;
  const { start, end } = heading;
  const title = slice(source, heading)
    .replace(/^\s*#+\s*|\s+#+\s*$|\s*\n[ \t]*[=-]+\s*$/g, "")
    .trim();
  const message = `Write ${quote(title)} without a heading.`;
  const isFollowed = (blocks.at(-1)?.start ?? 0) > start;
  if (isFollowed && SAYS_NOTHING.test(title))
    return {
      start,
      end,
      message,
      edits: deleteSentence(document, heading).map((edit) => ({
        ...edit,
        start: Math.min(edit.start, start),
      })),
    };
  // Without a blank line, plain text would join the paragraph or the list above it.
  const gap = /\S[ \t]*\r?\n$/.test(source.slice(Math.max(0, start - 80), start)) ? "\n" : "";
  const colon = isFollowed && !/[.:!?][*_]*$/.test(title) ? (title.includes(": ") ? "." : ":") : "";
  return { start, end, message, edits: [{ start, end, text: gap + title + colon }] };
}

/** Bold text that opens a line, and is a label or all of that line. */
function isLeadIn(document: Document, node: DocumentNode): boolean {
  const { reading } = document;
  return (
    isInside(document, node, "paragraph") &&
    opensLine().test(reading.slice(Math.max(0, node.start - 20), node.start)) &&
    IS_LABEL.test(reading.slice(node.end - 3, node.end + 20))
  );
}

function plainLeadIn({ source }: Document, { start, end }: DocumentNode): Hit {
  const edits = [
    { start, end: start + 2, text: "" },
    { start: end - 2, end, text: "" },
  ];
  return { start, end, message: `Write ${quote(source.slice(start + 2, end - 2))} without bold.`, edits };
}
