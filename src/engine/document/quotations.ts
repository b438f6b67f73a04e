import { BREAK } from "../text/fillers";
import { type Range, rangeOf } from "../text/range";

// A straight quote after a letter or digit is a closing one, or means inches.
const QUOTATION = new RegExp(
  `(?<![A-Za-z0-9])"(?!\\s)[^"${BREAK}]+"|„[^„“”${BREAK}]+[“”]|“[^“”${BREAK}]+”`,
  "g",
);

/** The text between double quotes, without the quotes. */
export function findQuotations(reading: string): Range[] {
  return Array.from(reading.matchAll(QUOTATION), (match) => {
    const { start, end } = rangeOf(match);
    return { start: start + 1, end: end - 1 };
  });
}
