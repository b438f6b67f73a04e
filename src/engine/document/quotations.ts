import { BREAK, MARKUP } from "../text/fillers";
import { allMatches } from "../text/matches";
import { type Range, rangeOf } from "../text/range";

/** A straight quote after a letter or digit is a closing one, or means inches. */
const DOUBLE = `(?<![A-Za-z0-9])"(?!\\s)[^"${BREAK}]+"|„[^„“”${BREAK}]+[“”]|“[^“”${BREAK}]+”`;
/** An apostrophe lies inside a word, ends one, or starts one such as '90s and 'em. */
const SINGLE =
  `(?<![^\\s(\\[:=/—${MARKUP}${BREAK}])['‘](?!\\s|\\d0s\\b|(?:em|til|tis|cause|n)\\b)` +
  `(?:[^'‘’\\n${BREAK}]|(?<=\\w)['’](?=\\w)){1,200}(?<!\\s)['’](?!\\w)`;
const BRACKETS = ["«»", "»«", "‹›", "「」", "『』"].map(
  (pair) => `${pair[0]}[^${pair}${BREAK}]{1,1000}${pair[1]}`,
);
const QUOTATION = new RegExp([DOUBLE, SINGLE, ...BRACKETS].join("|"), "g");

/** The text between quotation marks, without the marks. */
export function findQuotations(reading: string): Range[] {
  return allMatches(reading, QUOTATION).map((match) => {
    const { start, end } = rangeOf(match);
    return { start: start + 1, end: end - 1 };
  });
}
