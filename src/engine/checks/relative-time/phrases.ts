import { add } from "date-fns/add";
import { addDays } from "date-fns/addDays";
import { lightFormat } from "date-fns/lightFormat";
import { startOfISOWeek } from "date-fns/startOfISOWeek";
import { once } from "../../once";
import { MARKUP } from "../../text/fillers";

/** The date that a relative phrase stands for. */
export interface AbsoluteTime {
  readonly preposition: "on" | "in" | "around";
  readonly text: string;
}

const NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const WEEKDAYS = "sunday monday tuesday wednesday thursday friday saturday".split(" ");
const DAY_OFFSETS: Readonly<Record<string, number>> = {
  "the day before yesterday": -2,
  "the day after tomorrow": 2,
  "earlier today": 0,
  "later today": 0,
  yesterday: -1,
  today: 0,
  tomorrow: 1,
};
const PART_OF_DAY = "(?:morning|afternoon|evening|night)";
const UNIT = "(?:second|minute|hour|day|week|month|year|decade)s?";
const TENS = "(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-[a-z]+)?|[a-z]+teen)";
const AMOUNT = `(?:\\d[\\d,.]{0,8}(?:[-–]\\d{1,4})?|a couple(?: of)?|a few|several|some|many|half an?|an?|${TENS}|${NUMBERS.join("|")})`;

const PHRASES = [
  `(?:${Object.keys(DAY_OFFSETS).join("|")})(?: ${PART_OF_DAY})?`,
  `tonight|this (?:morning|afternoon|evening)|the other day|(?:a (?:little )?while|not long|moments) ago`,
  `(?:${AMOUNT} )?${UNIT} (?:ago|from (?:now|today))`,
  // Not "the last week of March".
  `(?<!\\b(?:the|its|their|our|every|each|['’]s) )(?:last night|(?:last|next|this) (?:weekend|week|month|quarter|year|${WEEKDAYS.join("|")}))(?! of\\b)`,
];

export const relativeTimes = once(
  () =>
    new RegExp(
      `(?<![\\p{L}\\p{N}-])(?:${PHRASES.join("|").replaceAll(" ", `[\\s${MARKUP}]{1,12}`)})(?![\\p{L}\\p{N}-])`,
      "giu",
    ),
);

const day = (date: Date): string => lightFormat(date, "yyyy-MM-dd");

/** Undefined for a phrase that names no one date, such as "a few days ago" or "next Friday". */
export function resolve(phrase: string, now: Date): AbsoluteTime | undefined {
  const spelled = phrase
    .replace("tonight", "today night")
    .replace("last night", "yesterday night")
    .replace(new RegExp(`^this (?=${PART_OF_DAY})`), "today ");
  const [, named = "", part] = new RegExp(`^(.*?)(?: (${PART_OF_DAY}))?$`).exec(spelled) ?? [];
  const offset = DAY_OFFSETS[named];
  if (offset !== undefined)
    return { preposition: "on", text: `${part ? `the ${part} of ` : ""}${day(addDays(now, offset))}` };

  const [first = "", unit = "", direction] = phrase.split(" ");
  if (["last", "next", "this"].includes(first))
    return period(unit, first === "this" ? 0 : first === "last" ? -1 : 1, now);
  const count = /^an?$/.test(first) ? 1 : /^\d{1,3}$/.test(first) ? Number(first) : NUMBERS.indexOf(first);
  return count < 0 ? undefined : distance(unit.replace(/s$/, ""), direction === "ago" ? -count : count, now);
}

function period(unit: string, step: number, now: Date): AbsoluteTime | undefined {
  if (unit === "week")
    return { preposition: "in", text: `the week of ${day(startOfISOWeek(add(now, { weeks: step })))}` };
  if (unit === "month")
    return { preposition: "in", text: lightFormat(add(now, { months: step }), "yyyy-MM") };
  if (unit === "year") return { preposition: "in", text: String(now.getFullYear() + step) };
  const weekday = WEEKDAYS.indexOf(unit);
  if (weekday === -1 || step === 0) return undefined;
  const days = (((weekday - now.getDay()) * step + 6) % 7) + 1;
  return { preposition: "on", text: day(addDays(now, days * step)) };
}

function distance(unit: string, count: number, now: Date): AbsoluteTime | undefined {
  const then = add(now, { [`${unit}s`]: count });
  if (unit === "day" || unit === "week") return { preposition: "on", text: day(then) };
  if (unit === "month" || unit === "year") return { preposition: "around", text: day(then) };
  if (unit === "hour" || unit === "minute")
    return { preposition: "around", text: lightFormat(then, "yyyy-MM-dd HH:mm") };
  return undefined;
}
