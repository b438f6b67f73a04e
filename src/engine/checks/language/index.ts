import * as z from "zod";
import { type Document, SourceText } from "../../document/document";
import { sentencesOf } from "../../document/sentences";
import { fill } from "../../text/edit";
import { quote } from "../../text/quote";
import { ENGLISH_WORDS, FOREIGN_WORDS, SHARED_WORDS } from "../../text/function-words";
import { type Range, slice } from "../../text/range";
import { defineCheck, type Hit, neverFixes } from "../check";

const DETECTABLE = (
  "am ar az be bg bn ca cs da de el en es et eu fa fi fr gu he hi hr hu hy is it ja ka kn ko ku lo lt lv ml mr ms " +
  "nl no or pa pl pt ro ru sk sl sq sr sv ta te th tl tr uk ur vi yo zh"
).split(" ");
/** Tags that the detector knows under the name of a close relative. */
const DETECTED_AS: Readonly<Record<string, string>> = { nb: "no", nn: "no", id: "ms", fil: "tl", bs: "hr" };

/** With fewer letters, a reply such as "OK" has no language that can be told. */
const FEWEST_LETTERS = 20;
/** One paragraph has to be longer to count against the rest. */
const FEWEST_LETTERS_OF_A_PARAGRAPH = 60;
const MOST_PARAGRAPHS = 200;

function codeOf(tag: string): string | undefined {
  try {
    const { language } = new Intl.Locale(tag.replace("_", "-"));
    return DETECTABLE.find((code) => code === (DETECTED_AS[language] ?? language));
  } catch {
    return undefined;
  }
}

const nameOf = (tag: string): string =>
  new Intl.DisplayNames("en", { type: "language" }).of(tag.replace("_", "-")) ?? tag;

export const language = defineCheck({
  kind: "finder",
  name: "language",
  description: "The language that replies are written in.",
  options: {
    language: z
      .string()
      .min(1)
      .meta({ title: "Language", description: "A BCP 47 tag, such as de or pt-BR." }),
  },
  findsWholeText: true,
  isForLastMessage: true,
  countsUpTo: () => 1,
  // The first words wait until there are enough of them to tell their language.
  unfinishedAt(text, _, wordsBefore) {
    if (wordsBefore > 0) return undefined;
    const document = new SourceText(text).document("prose");
    const isTold =
      sizeOf(
        proseOf(document)
          .map((part) => part.text)
          .join(" "),
      ) >= FEWEST_LETTERS_OF_A_PARAGRAPH;
    return isTold ? undefined : sentencesOf(document)[0]?.block.start;
  },
  cannotFix: neverFixes,
  faults: ({ language: tag }) =>
    codeOf(tag)
      ? []
      : [
          {
            key: "language",
            message: `${quote(tag)} is not a language that can be detected. Use a tag such as de, ja or pt-BR.`,
          },
        ],
  brief: ({ language: tag }) => `Write in ${nameOf(tag)}.`,
  async compile({ language: tag }) {
    const { otherLanguage } = await import("./detector");
    const wanted = codeOf(tag) ?? "";
    return (document, { isUnfinished }) => {
      const parts = proseOf(document);
      const whole = parts.map(({ text }) => text).join(" ");
      const hit = (range: Range, what: string, found: string | undefined): Hit[] =>
        found ? [{ ...range, message: `${what} is in ${nameOf(found)}. Write it in ${nameOf(tag)}.` }] : [];
      const all = { start: 0, end: document.source.length };
      const ofWhole =
        sizeOf(whole) >= FEWEST_LETTERS ? hit(all, "The reply", otherLanguage(whole, wanted)) : [];
      if (ofWhole.length > 0) return ofWhole;
      // In a stream, short paragraphs may yet add up to most of the reply.
      const fewest = isUnfinished ? FEWEST_LETTERS : FEWEST_LETTERS_OF_A_PARAGRAPH;
      return parts
        .filter(({ text }) => sizeOf(text) >= fewest && hasGrammar(text))
        .slice(0, MOST_PARAGRAPHS)
        .flatMap(({ start, end, text }) =>
          hit({ start, end }, `The paragraph ${quote(text)}`, otherLanguage(text, wanted)),
        );
    };
  },
});

/** A Chinese or Japanese character says as much as several letters. */
const sizeOf = (text: string): number => new TextEncoder().encode(text).length;

/** The words of each block. Headings, cells and items that only list terms are left out: those are English anywhere. */
function proseOf(document: Document): (Range & { text: string })[] {
  const words = fill(document.reading, document.identifiers, " ");
  return document.blocks.flatMap((block) => {
    const text = slice(words, block)
      .replace(/[^\p{L}\p{M}'’]+/gu, " ")
      .trim();
    const isSentence = block.type === "paragraph" && /[.!?]\W*$/.test(slice(document.source, block));
    return text !== "" && (isSentence || hasGrammar(text)) ? [{ ...block, text }] : [];
  });
}

function hasGrammar(text: string): boolean {
  const words = text.toLowerCase().split(" ");
  const lists = [ENGLISH_WORDS, SHARED_WORDS, FOREIGN_WORDS];
  return /[^\0-\x7f’]/.test(text) || words.some((word) => lists.some((list) => list.has(word)));
}
