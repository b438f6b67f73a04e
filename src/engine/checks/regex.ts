import * as z from "zod";
import type { Document } from "../document/document";
import { quote } from "../text/quote";
import { overlapping, type Range, slice } from "../text/range";
import { defineCheck, type Hit, isAlreadyReplaced } from "./check";
import { expand, flagsFor, matchesIn, patternFault, syntaxError, wordsOf } from "./patterns";

export const regex = defineCheck({
  kind: "finder",
  name: "regex",
  description: "Text that matches a regular expression.",
  options: {
    pattern: z.string().min(1).meta({ title: "Pattern", description: "A JavaScript regular expression." }),
    flags: z
      .string()
      .optional()
      .meta({ title: "Flags", description: "Any of i (ignore case), m, s, and u or v." }),
    replace: z.string().optional().meta({
      title: "Replace with",
      description: "$& is the match; $1 and $<name> are its groups. Without one, Claude is asked to redraft.",
      whenEmpty: "Delete the match",
    }),
    multiline: z
      .boolean()
      .optional()
      .meta({ title: "Match across blocks", description: "Otherwise a match stays in one Markdown block." }),
  },
  cannotFix: ({ replace }) => (replace === undefined ? 'Add "replace"' : undefined),
  faults({ pattern, flags = "" }) {
    if (syntaxError("", flags) || flags.includes("y")) {
      return [
        { key: "flags", message: `${quote(flags)} are not valid flags. Use any of i, m, s, and u or v.` },
      ];
    }
    const message = patternFault(pattern, flags);
    return message ? [{ key: "pattern", message }] : [];
  },
  needsWhole: ({ multiline }) => multiline === true,
  isPattern: true,
  brief: ({ pattern, replace }) => (replace === undefined ? briefFor(pattern) : undefined),
  compile({ pattern, flags = "", replace, multiline }) {
    const expression = new RegExp(pattern, `${flagsFor(pattern, flags).replace("g", "")}g`);
    return (document) => {
      const blocks = multiline ? [{ start: 0, end: document.source.length }] : document.blocks;
      return blocks
        .flatMap((block) => [...matchesIn(document, block, expression)])
        .flatMap(
          ([range, match]) =>
            (replace === undefined ? report(range, match) : propose(document, range, match, replace)) ?? [],
        );
    };
  },
});

function briefFor(pattern: string): string {
  const words = wordsOf(pattern);
  return words ? `Do not write ${words}.` : `Write no prose that matches /${pattern}/.`;
}

function report(range: Range, [found]: RegExpExecArray): Hit | undefined {
  return found === "" ? undefined : { ...range, message: `Avoid ${quote(found)}.` };
}

function propose(
  document: Document,
  range: Range,
  match: RegExpExecArray,
  template: string,
): Hit | undefined {
  const [found] = match;
  const text = expand(template, match);
  const unseen = document.scope === "text" ? overlapping(document.marks, range) : [];
  const losesCode = [...overlapping(document.excluded, range), ...unseen].some(
    (span) => !text.includes(slice(document.source, span)),
  );
  if (isAlreadyReplaced(document.source, range.start, found, text)) return undefined;
  const message = text === "" ? `Delete ${quote(found)}.` : `Write ${quote(text)} for ${quote(found)}.`;
  // A fix may not change code or an address, so a match that holds one is sent back instead.
  return {
    ...range,
    message,
    edits: losesCode ? undefined : [{ ...range, text }],
    mayBeSecret: found.trim().length > 3,
  };
}
