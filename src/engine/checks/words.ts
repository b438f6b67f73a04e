import * as z from "zod";
import { deletableRange } from "../document/deletable";
import { type Document, isInside, obstacleTo } from "../document/document";
import { deleteWords, replaceWords } from "../document/rewording";
import { startsSentence } from "../document/surroundings";
import { capitalise, isCapitalised, matchCase } from "../text/letter-case";
import { alternatives, quote } from "../text/quote";
import { contains, overlapping, type Range, slice } from "../text/range";
import { TermIndex, type TermMatch } from "../text/terms";
import { plainForm } from "../text/tokens";
import { splitsWord } from "../text/unspaced-words";
import { defineCheck, type Finder, type Hit } from "./check";
import { looksLikeMask } from "./default-mask";

const MOST_BRIEFED = 30;

const term = z.string().regex(/\S/, "A term cannot be blank.");

export const words = defineCheck({
  kind: "finder",
  name: "words",
  description: "Words and phrases to replace or avoid.",
  options: {
    words: z
      .union([
        z.record(term, z.string()).meta({
          title: "Replace",
          description: "Each term with what to write in its place. An empty replacement deletes the term.",
        }),
        z.array(term).meta({ title: "Avoid", description: "Terms that Claude must not write." }),
      ])
      .meta({ title: "Words", description: "A list of terms, or a map from terms to replacements." }),
    wordChanges: z
      .record(term, z.union([z.string(), z.boolean(), z.null()]))
      .optional()
      .meta({
        description:
          "Changes single terms of an earlier layer's words. A text sets a term's replacement, true adds a term to a list, and null removes a term.",
      }),
    matchCase: z.boolean().optional().meta({
      title: "Match case",
      description: "Terms are found, and replacements written, exactly as they stand here.",
      advanced: true,
    }),
  },
  faults: ({ words: terms, wordChanges = {} }) => {
    const [fits, advice] = Array.isArray(terms)
      ? [(change: unknown) => change === true, "is a list. Write true to add"]
      : [(change: unknown) => typeof change === "string", "has replacements. Write one for"];
    return Object.entries(wordChanges)
      .filter(([, change]) => change !== null && !fits(change))
      .map(([name]) => ({
        key: "wordChanges",
        message: `This rule's "words" ${advice} ${quote(name)}, or null to remove it.`,
      }));
  },
  cannotFix: (options) =>
    Array.isArray(options.words) ? 'Write "words" as a map, such as { "utilize": "use" }' : undefined,
  // Replacements need no help from the model, so only a list is worth its attention.
  brief: ({ words: list }) =>
    Array.isArray(list) ? `Do not write ${alternatives(list.slice(0, MOST_BRIEFED).map(quote))}.` : undefined,
  compile: ({ words: terms, matchCase: isExact = false }) =>
    Array.isArray(terms) ? avoid(terms, isExact) : replaceTerms(terms, { isExact }),
});

const wording = (document: Document, range: Range): string => plainForm(slice(document.reading, range));

const isAsWritten = (document: Document, match: TermMatch): boolean =>
  wording(document, match) === plainForm(match.term);

const isWhole = (document: Document, match: TermMatch): boolean =>
  !obstacleTo(match, document) && !splitsWord(document.reading, match);

function avoid(terms: readonly string[], isExact: boolean): Finder {
  const index = new TermIndex(terms);
  return (document) =>
    index
      .find(document, (match) => isWhole(document, match) && (!isExact || isAsWritten(document, match)))
      .map((match) => ({ ...match, message: `Avoid ${quote(wording(document, match))}.` }));
}

/** Says whether a match is to stay as it is. `compound` is the hyphenated word that it is a part of, if any. */
type Keeps = (document: Document, match: Range, compound: string | undefined) => boolean;

/** By default no term is replaced inside a compound such as "zero-sum", which may be an idiom or a name. */
export function replaceTerms(
  replacements: Readonly<Record<string, string>>,
  {
    keeps = ({ scope }, _, compound) => compound !== undefined && scope !== "text",
    isExact,
  }: { keeps?: Keeps; isExact?: boolean } = {},
): (document: Document) => Hit[] {
  const pairs = Object.entries(replacements);
  const fold = (text: string): string => plainForm(text).toLowerCase();
  const caseOnly = new Set(pairs.filter(([from, to]) => fold(from) === fold(to)).map(([from]) => from));
  const index = new TermIndex(pairs.filter(([from, to]) => from !== to).map(([from]) => from));
  // "test" → "unit test" must leave "unit test" alone, or fixing twice would differ from fixing once.
  const results = new TermIndex(
    pairs.filter(([from, to]) => !caseOnly.has(from) && fold(to).includes(fold(from))).map(([, to]) => to),
  );

  function hitFor(document: Document, match: TermMatch): Hit {
    const { start, end, term } = match;
    const found = wording(document, match);
    let text = replacements[term] ?? "";
    // A change to a label would part a reference from its definition.
    const isLabel = isInside(document, match, "link-label") && !looksLikeMask(text);
    if (text === "") {
      const range = isLabel ? undefined : deletableRange(document, match);
      const message = range ? `Delete ${quote(found)}.` : `Reword the sentence without ${quote(found)}.`;
      return { start, end, message, edits: range && deleteWords(document, range) };
    }
    if (!isExact && !caseOnly.has(term)) {
      text = matchCase(text, found, term);
      if (isCapitalised(found) && startsSentence(document, start)) text = capitalise(text);
    }
    const message = `Write ${quote(text)} for ${quote(found)}.`;
    return {
      start,
      end,
      message,
      edits: isLabel ? undefined : replaceWords(document, match, text),
      mayBeSecret: looksLikeMask(text),
    };
  }

  return (document) => {
    const settled = results.find(document);
    const counts = (match: TermMatch): boolean => {
      if (!isWhole(document, match) || keeps(document, match, compoundAround(document, match))) return false;
      if (caseOnly.has(match.term)) return isAsWritten(document, match);
      if (isExact && !isAsWritten(document, match)) return false;
      return !overlapping(settled, match).some(
        (result) => contains(result, match) && result.term === replacements[match.term],
      );
    };
    return index.find(document, counts).map((match) => hitFor(document, match));
  };
}

function compoundAround({ reading }: Document, { start, end }: Range): string | undefined {
  if (reading[start - 1] !== "-" && reading[end] !== "-") return undefined;
  const head = /[\p{L}\p{N}]+-$/u.exec(reading.slice(Math.max(0, start - 30), start))?.[0] ?? "";
  const tail = /^-[\p{L}\p{N}]+/u.exec(reading.slice(end, end + 30))?.[0] ?? "";
  return head || tail ? head + reading.slice(start, end) + tail : undefined;
}
