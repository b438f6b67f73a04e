import { lightFormat } from "date-fns/lightFormat";
import { type Document, obstacleTo } from "../../document/document";
import { replaceWords } from "../../document/rewording";
import { matchCase } from "../../text/letter-case";
import { allMatches } from "../../text/matches";
import { quote } from "../../text/quote";
import { type Range, rangeOf } from "../../text/range";
import { plainForm } from "../../text/tokens";
import { defineCheck, type Hit } from "../check";
import { datesSomething } from "./context";
import { type AbsoluteTime, relativeTimes, resolve } from "./phrases";

const PREPOSITION_BEFORE =
  /\b(?:since|until|till|by|from|for|of|before|after|than|to|as|between|on|in|at|about|around|through|during|is|was)\s+$/i;
const USED_AS_NOUN = /^(?:['’]s|\s+(?:is|was|will be|marks))\b/;

export const relativeTime = defineCheck({
  kind: "finder",
  name: "relative-time",
  description: 'Times such as "yesterday" and "3 days ago", which go stale.',
  options: {},
  // The model may have guessed the date, so writing it in for the model could make a guess look certain.
  defaults: { action: "redraft" },
  brief: () => 'Write dates as dates (2026-03-09), and not as "yesterday" or "3 days ago".',
  compile:
    () =>
    (document, { now }) =>
      allMatches(document.reading, relativeTimes()).flatMap((match): Hit[] => {
        const range = rangeOf(match);
        if (obstacleTo(range, document) || !datesSomething(document, range)) return [];
        const phrase = plainForm(match[0]);
        const message = `Write a date for ${quote(phrase)}. Today is ${lightFormat(now, "yyyy-MM-dd")}.`;
        const time = resolve(phrase.toLowerCase(), now);
        return [
          {
            ...range,
            message,
            edits:
              time && replaceWords(document, range, matchCase(worded(time, document, range), phrase, "")),
          },
        ];
      }),
});

/** "broke yesterday" needs a preposition, and "since yesterday" has one. */
function worded({ preposition, text }: AbsoluteTime, { reading }: Document, { start, end }: Range): string {
  const isNoun =
    PREPOSITION_BEFORE.test(reading.slice(Math.max(0, start - 20), start)) ||
    USED_AS_NOUN.test(reading.slice(end, end + 20));
  return isNoun ? text : `${preposition} ${text}`;
}
