import { type Document, isInside, obstacleTo } from "../document/document";
import { replaceWords } from "../document/rewording";
import { sentencesOf } from "../document/sentences";
import type { Edit } from "../text/edit";
import { BREAK, MARKUP } from "../text/fillers";
import { capitalise } from "../text/letter-case";
import { overlapping, type Range, rangeOf } from "../text/range";
import { defineCheck, type Hit } from "./check";

// A colon is sound before a clause and before a fragment, so it is the usual choice. A comma is written only
// before a word that joins, because anywhere else it could splice two sentences.

const startsWith = (words: string): RegExp => new RegExp(`^\\s*(?:${words})(?![\\w-])`, "i");
const ONE_ADVERB = /^\s*(?:\w+ly|maybe|perhaps|again|too|for now|at least|I think)[.!?]?\s*$/i;
const JOINS = startsWith(
  "and|but|or|nor|so|yet|which|such as|including|especially|rather than|e\\.g\\.|i\\.e\\.|not(?! sure| all| every| only)|though|although|whereas",
);
/** These may also open a sentence of their own, which then has a comma. */
const MAY_JOIN = startsWith("because|since|unless|until|while|if|even|like|with|without|as|plus|then");
const NEW_SENTENCE = startsWith(
  "let me|let's|I(?:'(?:ll|m|ve|d))?|please|want me|would you|do you|should I|shall I",
);
const SUBJECT = startsWith("(?:I|we|you|it|they|there|this|that)'\\w+|I|we|you|it|they|there|this|the|an?");
const GOES_ON = startsWith(
  "is|are|was|were|has|have|had|do|does|did|can|could|will|would|should|may|might|must|\\w+n't|and|or|to|in|into|on|for|with|from|by|at|as|that|before|after|because|when|if|\\w+ly|\\w+s (?:an?|the)",
);
const SUBORDINATE = startsWith(
  "(?:(?:but|and|so) )?(?:if|when|whenever|once|after|before|because|since|although|though|while|unless|until|for|in|on|with)",
);
const NOUN_PHRASE =
  /^\s*(?:the|an?|this|these|those|each|every|all|both|your|our|my|\ufffc+)(?: (?!is\b|are\b|was\b)\S+){0,3}\s*$/i;
const INTERJECTION =
  /^\s*(?:yes|no|yep|ok(?:ay)?|sure|wait|right|thanks|hmm|ah|oh|sorry|done|agreed|got it|understood|I see|you're right|interesting|(?:good|great)(?: \w+)?)\s*$/i;
const WORD = /[\p{L}\p{N}\ufffc\p{S}]/u;
/** Bold text, code or a link at the start of a line, which the rest describes. */
const LABEL = new RegExp(`^[\\s\\p{S}\\ufe0f]*(?:${MARKUP}.*${MARKUP}|\\ufffc+)(?: \\([^()]*\\))?\\s*$`, "u");
const LONGEST_SIDE = 400;

export const emDash = defineCheck({
  kind: "finder",
  name: "em-dash",
  description: "Em dashes, which become the punctuation that the grammar needs.",
  options: {},
  brief: () => "Use no em dashes.",
  compile: () => (document) => {
    const dashes = Array.from(document.reading.matchAll(/[—―]+/g), (match) => rangeOf(match)).filter(
      (dash) => !obstacleTo(dash, document),
    );
    const hits: Hit[] = [];
    for (let i = 0; i < dashes.length;) {
      const first = dashes[i] as Range;
      const clause = clauseAround(document, first);
      const group = overlapping(dashes, { start: first.start, end: clause.end });
      const [second, third] = group.slice(1);
      // After a label, the other dashes are left for the next pass.
      const isSingle =
        !second || LABEL.test(document.reading.slice(clause.start, first.start)) || isRange(document, first);
      const edits = isSingle
        ? single(document, first, clause)
        : third
          ? undefined
          : pair(document, first, second, clause);
      hits.push({ ...first, message: "Write this without an em dash.", edits });
      i += edits && isSingle && !second ? 1 : group.length;
    }
    return hits;
  },
});

/** The dash's sentence, as far as its cell goes, or its line if each line is an item. */
function clauseAround(document: Document, dash: Range): Range {
  const [sentence = dash] = overlapping(sentencesOf(document), dash);
  const from = Math.max(Math.min(sentence.start, dash.start), dash.start - LONGEST_SIDE);
  const to = Math.min(Math.max(sentence.end, dash.end), dash.end + LONGEST_SIDE);
  const edge = new RegExp(`${BREAK}|\\n(?!\\s*\\p{Ll})`, "u");
  const earlier = document.reading.slice(from, dash.start).split(edge).at(-1) ?? "";
  const later = document.reading.slice(dash.end, to).split(edge)[0] ?? "";
  return { start: dash.start - earlier.length, end: dash.end + later.length };
}

const plain = ({ reading }: Document, start: number, end: number): string =>
  reading.slice(start, end).replaceAll(MARKUP, "").replaceAll("’", "'");

function isRange({ reading }: Document, { start, end }: Range): boolean {
  const [earlier, later] = [reading.slice(Math.max(0, start - 10), start), reading.slice(end, end + 10)];
  return (
    (/\d$/.test(earlier) && /^\d/.test(later)) ||
    [earlier.slice(-3), later.slice(0, 3)].every((side) => /^(?:Mon|Fri|Sat|Sun|day|Jan|Dec)$/.test(side))
  );
}

function single(document: Document, dash: Range, clause: Range): Edit[] {
  const [earlier, later] = [plain(document, clause.start, dash.start), plain(document, dash.end, clause.end)];
  const write = (text: string): Edit[] =>
    replaceWords(document, dash, /^ *\r?\n/.test(later) ? text.trimEnd() : text);

  if (!WORD.test(earlier)) return write(isInside(document, dash, "table-cell") ? "-" : "–");
  if (!WORD.test(later))
    return [{ start: dash.start - (/ *$/.exec(earlier)?.[0].length ?? 0), end: dash.end, text: "…" }];
  if (/[\u3040-\u30ff]/.test(earlier + later)) return write("、");
  if (/[\u4e00-\u9fff]$/.test(earlier)) return write("，");
  // In Russian, a dash can be the verb.
  if (isRange(document, dash) || /[\u0370-\u052f]/.test(earlier + later)) return write("–");
  if (/[,:;.!?]\s*$/.test(earlier) && !/\betc\.\s*$/.test(earlier)) return write(" ");

  const isLabel = LABEL.test(document.reading.slice(clause.start, dash.start));
  const hasColon = /:(?:\s|$)/.test(earlier) || /:(?:\s|$)/.test(later);
  const isQuestion = /\?\s*$/.test(later);
  if (isLabel && !/:\W*$/.test(earlier)) return write(": ");
  if (
    (JOINS.test(later) && !(isQuestion && /^\s*which/i.test(later))) ||
    (MAY_JOIN.test(later) && !later.includes(","))
  )
    return write(", ");
  if (ONE_ADVERB.test(later)) return write(", ");
  const isInRunningText = isInside(document, dash, "paragraph") && !/\([^)]*$/.test(earlier);
  if (isInRunningText && (INTERJECTION.test(earlier) || NEW_SENTENCE.test(later)))
    return [...write(". "), ...capitalAfter(document, dash)];
  if (!hasColon) return write(": ");
  // A second colon would confuse, and a semicolon needs a whole clause.
  const length = new RegExp(`^[^():;.!?]{1,120}?(?=[\\s${MARKUP}]*[.:]?[\\s${MARKUP}]*$)`).exec(
    document.reading.slice(dash.end, clause.end),
  )?.[0].length;
  return length && !earlier.includes("(")
    ? bracketed(document, dash, length)
    : write(SUBJECT.test(later) ? "; " : ": ");
}

function bracketed(document: Document, dash: Range, length: number): Edit[] {
  const { reading, marks } = document;
  let end = dash.end + length;
  // Markup that opens within the brackets closes within them.
  while ((overlapping(marks, { start: end, end: end + 1 })[0]?.partner.start ?? 0) > dash.start) end++;
  const space = /^ */.exec(reading.slice(dash.end, end))?.[0].length ?? 0;
  return [
    ...replaceWords(document, { ...dash, end: dash.end + space }, " ("),
    { start: end, end, text: ")" },
  ];
}

function capitalAfter(document: Document, { end }: Range): Edit[] {
  const [, gap = "", word = ""] =
    new RegExp(`^([\\s${MARKUP}]*)(\\p{L}*)`, "u").exec(document.reading.slice(end, end + 40)) ?? [];
  const range = { start: end + gap.length, end: end + gap.length + word.length };
  return word && overlapping(document.identifiers, range).length === 0
    ? [{ ...range, text: capitalise(word) }]
    : [];
}

/** Two dashes become brackets, if it is clear how the sentence goes on after them. */
function pair(document: Document, first: Range, second: Range, clause: Range): Edit[] | undefined {
  const [earlier, later] = [
    plain(document, clause.start, first.start),
    plain(document, second.end, clause.end),
  ];
  const aside = plain(document, first.end, second.start);
  if (
    ![earlier, aside, later].every((part) => WORD.test(part)) ||
    aside.split("(").length !== aside.split(")").length
  )
    return undefined;
  const joint = jointAfterAside(earlier, later);
  if (joint === undefined) return undefined;
  const spaceAfterFirst = /^ */.exec(aside)?.[0].length ?? 0;
  const spaceBeforeSecond = /\s*$/.exec(aside)?.[0].length ?? 0;
  return [
    ...replaceWords(document, { ...first, end: first.end + spaceAfterFirst }, " ("),
    ...replaceWords(document, { ...second, start: second.start - spaceBeforeSecond }, `)${joint} `),
  ];
}

function jointAfterAside(earlier: string, later: string): string | undefined {
  if (/^\s*(?:but|so|yet|which|though|then)\b/i.test(later)) return ",";
  if (GOES_ON.test(later) || (NOUN_PHRASE.test(earlier) && !SUBJECT.test(later))) return "";
  if (!SUBJECT.test(later) || /\b(?:is|are|was|were|that|and|but)\s*$/.test(earlier)) return undefined;
  return SUBORDINATE.test(earlier) && !earlier.includes(",") ? "," : ";";
}
