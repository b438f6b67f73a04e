import { isPossiblePhoneNumber, isValidPhoneNumber } from "libphonenumber-js/min";
import { allMatches } from "../../text/matches";
import type { Secret } from "../masking";

// A bundle of its own, for the size of the numbering plans. The library's own search would take ids and
// dates for numbers, so it only confirms what is written the way that people write a phone number.

const INTERNATIONAL = /(?<![\w+.)-])\+[1-9](?:[ .\u00a0-]?(?:\(\d{1,4}\)|\d)){6,17}/g;
const NORTH_AMERICAN =
  /(?<![\w+./-])(?:1[ .-])?(?:\(\d{3}\) ?\d{3}[ .-]|\d{3}([ .-])\d{3}\1)\d{4}(?![\w-]|\.\d)/g;
/** National numbers start with a trunk 0 in most other countries. */
const NATIONAL =
  /(?<![\w+./-]|\d )(?:\(0\d{1,4}\) ?|0[1-9]\d{0,3}[ -])\d{2,8}(?:[ -]\d{2,6}){0,3}(?![\w-]|[.:]\d)/g;
const LABELLED =
  /(?=\d{10})(?<=\b(?:phone|mobile|cell|tel|telephone|call|fax)(?: number)?(?: me| us)?(?: at| on| is)?["']?[:=]? ?["']?)\d{10,11}\b/gi;
const DATE = /^\d\d[ -]\d\d[ -]\d{4}/;
const TRUNK_ZERO_COUNTRIES = ["GB", "FR", "DE", "AU", "JP", "IN", "NL"] as const;

export function findPhones(text: string): Secret[] {
  if (!/^(?:\D*\d){7}/.test(text)) return [];
  const found = (pattern: RegExp, confirm: (written: string) => string | false | undefined): Secret[] =>
    allMatches(text, pattern).flatMap(({ 0: written, index }) => {
      const number = confirm(written);
      return number ? [{ start: index, end: index + number.length, kind: "a phone number" }] : [];
    });
  const isNational = (written: string): boolean =>
    written.replace(/\D/g, "").length >= 10 &&
    !DATE.test(written) &&
    TRUNK_ZERO_COUNTRIES.some((country) => isValidPhoneNumber(written, country));
  return [
    found(INTERNATIONAL, longestInternational),
    found(
      NORTH_AMERICAN,
      (written) => (isValidPhoneNumber(written, "US") || /\b555\b/.test(written)) && written,
    ),
    found(NATIONAL, (written) => isNational(written) && written),
    found(LABELLED, (written) => written),
  ].flat();
}

/** A number that follows a phone number is not a part of it. */
function longestInternational(written: string): string | undefined {
  if (/^\+\d+\.\d+$/.test(written)) return undefined;
  const groups = written.split(" ");
  const candidates = groups.map((_, i) => groups.slice(0, groups.length - i).join(" "));
  return (
    candidates.find((each) => isValidPhoneNumber(each)) ??
    candidates.find((each) => /\d[ (-]/.test(each) && isPossiblePhoneNumber(each))
  );
}
