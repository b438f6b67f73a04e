import { type Document, isInside } from "../../document/document";
import { sentencesOf } from "../../document/sentences";
import { startsSentence, wordsAround } from "../../document/surroundings";
import { overlapping, type Range, slice } from "../../text/range";

const MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*";
const DATE = String.raw`(?:\d{4}-\d\d(?:-\d\d)?|\d\d?(?:st|nd|rd|th)? ${MONTH}|${MONTH}\.? \d\d?|\d\d?/\d\d?/\d+)`;
const DATE_BEFORE = new RegExp(String.raw`${DATE}[^()]{0,15}(?:\(|, | [—-] )$`);
const DATE_AFTER = new RegExp(String.raw`^(?:'s date)?(?: \(|, |: | is | [—-] )(?:\w+day,? )?${DATE}`);

/** The phrase is a label in a plan, or a name in an interface or in code. */
const LABEL_END = /^\)?\s*(?::|[—–] |- |$)/;
const NAMED_THING =
  /^(?:'s date| (?:button|tab|view|filter|option|label|column|section|link|page|shortcut|preset|badge|marker|range|group|header))\b|^ ?\/ ?\w/i;
/** The sentence greets, supposes, gives an example, or is about what a program does whenever it runs. */
const DATES_NOTHING =
  /\?\W*$|\b(?:help|assist)\b[^.]*\btoday\b|\b(?:if|imagine|suppose|say|e\.g\.|for example|such as|like|would|whether|defaults? to|shows?|displays?|returns?|filters?|renders?)(?![\w-])/i;
/** "Today" as "as things stand", in a sentence that tells no event and no plan. */
const EVENT_OR_PLAN =
  /\b(?:(?<!is |are |no \w+ )\w{2,}ed|was|were|did|ran|broke|went|made|sent|began|built|wrote|came|got|took|will|due|deadline|expires?|ends|starts|ships?|by|since|until|before|after)\b|'ll\b/i;

/** Whether a relative phrase dates something, so that it will be wrong when it is read later. */
export function datesSomething(document: Document, range: Range): boolean {
  const phrase = slice(document.reading, range);
  const around = wordsAround(document, range.start, range.end);
  const [earlier, later] = [around[0].split("\n").at(-1) ?? "", around[1].split("\n")[0] ?? ""];
  if (DATE_BEFORE.test(earlier) || DATE_AFTER.test(later) || NAMED_THING.test(later)) return false;
  if (isInside(document, range, "heading")) return false;
  if (isInside(document, range, "table-cell") && (earlier + later).trim() === "") return true;

  const isLabel =
    /^[^\p{L}]*(?:(?:\p{L}+ ?\d*:? ){1,3}\()?$/u.test(earlier) &&
    LABEL_END.test(later) &&
    !/ago|yesterday|last/i.test(phrase);
  const isName =
    /^\p{Lu}\p{Ll}/u.test(phrase) && /\p{Ll} $/u.test(earlier) && !startsSentence(document, range.start);
  if (isLabel || isName) return false;
  const [{ text } = { text: "" }] = overlapping(sentencesOf(document), range);
  if (
    DATES_NOTHING.test(text) &&
    !/\b(?:\w{2,}ed|was|were|broke) [^.]*(?:ago|yesterday|last \w+)[^?]*$/.test(text)
  )
    return false;
  return (
    phrase.toLowerCase() !== "today" ||
    later.startsWith("'s") ||
    /^ is\b/.test(later) ||
    EVENT_OR_PLAN.test(text)
  );
}
