import * as z from "zod";
import { type Document, isInside, SourceText } from "../../document/document";
import { deleteSentence } from "../../document/rewording";
import { type Sentence, sentencesOf } from "../../document/sentences";
import { onceForLastText } from "../../once";
import { quote } from "../../text/quote";
import { type Range, slice } from "../../text/range";
import { defineCheck, type Hit } from "../check";
import { apologyIn, deletion, intensifierIn, praiseIn } from "./openings";
import { isEmptyOffer, isFollowUpOffer } from "./phrases";

// Only the first and the last paragraph are read. Between them, the same words may be a letter that Claude drafts.

const KINDS = ["praise", "apologies", "empty-offers", "follow-up-offers"] as const;
type Kind = (typeof KINDS)[number];

const LONGEST_OPENING = 1000;

const BRIEFS: Readonly<Record<Kind, string>> = {
  praise: 'Start with the answer, and not with praise or a cheer such as "Perfect!".',
  apologies: "Do not apologise. Say what was wrong.",
  "empty-offers": 'Do not end with "let me know if you need anything else" or the like.',
  "follow-up-offers": "Do not end by offering more work. Ask only what the task depends on.",
};

export const pleasantries = defineCheck({
  kind: "finder",
  name: "pleasantries",
  description: "Opening praise, apologies and closing offers, which are deleted.",
  options: {
    kinds: z
      .array(z.enum(KINDS))
      .min(1)
      .optional()
      .meta({ title: "Kinds", description: "By default, all of them." }),
  },
  brief: ({ kinds = [...KINDS] }) => kinds.map((kind) => BRIEFS[kind]).join(" "),
  // A pack has several rules of this check, and each is asked about the same text.
  unfinishedAt: onceForLastText(pleasantryAtEnd),
  compile:
    ({ kinds = [...KINDS] }) =>
    (document, { isProposal, isUnfinished }) => {
      const closing = isProposal || isUnfinished ? [] : closingHits(document, kinds);
      const hits = [...openingHits(document, kinds), ...closing];
      return hits.length > 0 && hasSubstance(document) ? hits : [];
    },
});

/** What ends a stream so far may yet turn out to be all of the reply, or not its end. */
function pleasantryAtEnd(text: string): number | undefined {
  const start = text.trimEnd().lastIndexOf("\n\n") + 1;
  const document = new SourceText(text.slice(start)).document("prose");
  const last = sentencesOf(document).at(-1);
  if (last) return isPleasantry(document, last) ? start + last.block.start : undefined;
  const isShort = text !== "" && text.length < LONGEST_OPENING;
  return isShort && !hasSubstance(new SourceText(text).document("prose")) ? 0 : undefined;
}

function hasSubstance(document: Document): boolean {
  return (
    sentencesOf(document).some((sentence) => !isPleasantry(document, sentence)) ||
    document.blocks.some(({ type }) => type === "code-block")
  );
}

/** Nothing else is in the sentence. */
function isPleasantry(document: Document, sentence: Sentence): boolean {
  const words = praiseIn(document, sentence, true) ?? apologyIn(document, sentence);
  const isAll = words && !/[\p{L}\p{N}\ufffc]/u.test(document.reading.slice(words.end, sentence.end));
  return isAll === true || isEmptyOffer(sentence.text) || isFollowUpOffer(sentence.text);
}

function isOwnParagraph(document: Document, sentence: Sentence): boolean {
  return isInside(document, sentence, "paragraph") && !isInside(document, sentence, "list-item");
}

function openingHits(document: Document, kinds: readonly Kind[]): Hit[] {
  const opening = sentencesOf(document).filter(({ block }) => block === document.blocks[0]);
  const find = (sentence: Sentence, i: number): Range | undefined =>
    (kinds.includes("apologies") ? apologyIn(document, sentence) : undefined) ??
    (kinds.includes("praise")
      ? (praiseIn(document, sentence, i === 0) ?? intensifierIn(document, sentence))
      : undefined);
  return opening
    .filter((sentence) => isOwnParagraph(document, sentence))
    .flatMap((sentence, i) => find(sentence, i) ?? [])
    .map((words) => deletion(document, words));
}

function closingHits(document: Document, kinds: readonly Kind[]): Hit[] {
  const [previous, last] = [sentencesOf(document).at(-2), sentencesOf(document).at(-1)];
  if (!last || last.block !== document.blocks.at(-1) || !isOwnParagraph(document, last)) return [];
  const isOffer =
    (kinds.includes("empty-offers") && isEmptyOffer(last.text)) ||
    (kinds.includes("follow-up-offers") && isFollowUpOffer(last.text));
  // A heading or a colon before it would be left with nothing to introduce.
  const isIntroduced =
    previous !== undefined &&
    (previous.block === last.block || previous.block === document.blocks.at(-2)) &&
    (previous.text.endsWith(":") || isInside(document, previous, "heading"));
  if (!isOffer || isIntroduced) return [];
  const { start, end } = last;
  const message = `Delete ${quote(slice(document.source, last))}.`;
  const [emoji = ""] =
    /^[\s\p{Extended_Pictographic}\ufe0f]*$/u.exec(document.source.slice(end, last.block.end)) ?? [];
  return [
    {
      start,
      end,
      message,
      isSentence: true,
      edits: deleteSentence(document, { start, end: end + emoji.length }),
    },
  ];
}
