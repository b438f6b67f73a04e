import * as z from "zod";
import type { Document } from "../document/document";
import { quote } from "../text/quote";
import { overlapping, type Range, rangeOf, slice, union } from "../text/range";
import { defineCheck, type Hit } from "./check";
import { expand, flagsFor, matchesIn, patternFault } from "./patterns";

export const links = defineCheck({
  kind: "finder",
  name: "links",
  description: "References, such as ticket numbers, that should be links.",
  options: {
    links: z.record(z.string().min(1), z.string().min(1)).meta({
      title: "Links",
      columns: ["Pattern", "URL"],
      description:
        "Each regular expression with the URL for its matches. $& is the match, and $1 its first group.",
    }),
  },
  faults: (options) =>
    Object.keys(options.links).flatMap((pattern) => {
      const fault = patternFault(pattern);
      return fault ? [{ key: "links", message: `${quote(pattern)}: ${fault}` }] : [];
    }),
  compile(options) {
    const templates = Object.entries(options.links).map(([pattern, url]) => ({
      expression: new RegExp(pattern, flagsFor(pattern, "g")),
      url,
    }));
    return (document) => {
      const linked = linksIn(document);
      return templates.flatMap(({ expression, url }) =>
        document.blocks
          .flatMap((block) => [...matchesIn(document, block, expression)])
          .filter(
            ([range, [found]]) =>
              found !== "" &&
              overlapping(linked, range).length === 0 &&
              overlapping(document.excluded, range).length === 0,
          )
          .map(([range, match]) => link(document, range, match[0], expand(url, match))),
      );
    };
  },
});

const LINK_OR_URL = /\[[^[\]]*\](?:\([^()]*(?:\([^()]*\)[^()]*)?\)|\[[^[\]]*\]|:)|\bhttps?:\/\/\S+/g;

function linksIn({ source, blocks }: Document): Range[] {
  return union(
    blocks.flatMap((block) =>
      Array.from(slice(source, block).matchAll(LINK_OR_URL), (match) => rangeOf(match, block.start)),
    ),
  );
}

function link({ source }: Document, found: Range, text: string, url: string): Hit {
  // "[ENG-12]" has its brackets already.
  const range =
    source[found.start - 1] === "[" && source[found.end] === "]"
      ? { start: found.start - 1, end: found.end + 1 }
      : found;
  const target = url.replace(
    /[\s()<>]/g,
    (character) => `%${character.charCodeAt(0).toString(16).padStart(2, "0").toUpperCase()}`,
  );
  return {
    ...found,
    message: `Link ${quote(text)} to ${target}.`,
    edits: [{ ...range, text: `[${text.replace(/[[\]]/g, "\\$&")}](${target})` }],
  };
}
