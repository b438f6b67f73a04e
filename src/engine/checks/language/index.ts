import * as z from "zod";
import type { Document } from "../../document/document";
import { fill } from "../../text/edit";
import { quote } from "../../text/quote";
import { defineCheck, neverFixes } from "../check";

const DETECTABLE = (
  "am ar az be bg bn ca cs da de el en es et eu fa fi fr gu he hi hr hu hy is it ja ka kn ko ku lo lt lv ml mr ms " +
  "nl no or pa pl pt ro ru sk sl sq sr sv ta te th tl tr uk ur vi yo zh"
).split(" ");
/** Tags that the detector knows under the name of a close relative. */
const DETECTED_AS: Readonly<Record<string, string>> = { nb: "no", nn: "no", id: "ms", fil: "tl", bs: "hr" };

/** With fewer letters, a reply such as "OK" has no language that can be told. */
const FEWEST_LETTERS = 20;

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
  isForLastMessage: true,
  needsWhole: () => true,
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
    return (document) => {
      const prose = proseOf(document);
      // A Chinese or Japanese character says as much as several letters.
      const found = new TextEncoder().encode(prose).length >= FEWEST_LETTERS && otherLanguage(prose, wanted);
      return found
        ? [
            {
              start: 0,
              end: document.source.length,
              message: `The reply is in ${nameOf(found)}. Write it in ${nameOf(tag)}.`,
            },
          ]
        : [];
    };
  },
});

function proseOf({ reading, identifiers }: Document): string {
  return fill(reading, identifiers, " ")
    .replace(/[^\p{L}\p{M}'’]+/gu, " ")
    .trim();
}
