import { once } from "../../once";
import { allMatches } from "../../text/matches";
import { type Secret, secretIn } from "../masking";

const LETTER = String.raw`\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}\d`;
// Not `user@host:path`, which is a git remote or an scp target.
const email = once(
  () =>
    new RegExp(
      String.raw`(?<![${LETTER}])[${LETTER}](?:[${LETTER}_.%+-]|'(?=\w)){0,63}@(?:[${LETTER}-]{1,63}\.){1,8}(?:(?!\d)[${LETTER}]){2,24}(?![${LETTER}-]|\.[${LETTER}]|:[\w~/])`,
      "gu",
    ),
);
/** Image sizes such as logo@2x.png, service accounts, and systemd units. */
const NOT_AN_ADDRESS =
  /^git@|\.(?:png|jpe?g|gif|svg|webp|[cm]?[jt]sx?|json|css|patch|tgz|gz|service|timer|socket|target|mount|slice|scope|path)$/i;

export function findEmails(text: string): Secret[] {
  if (!text.includes("@")) return [];
  const isInUrlAuthority = (at: number): boolean =>
    /:\/\/[^\s/]*$/.test(text.slice(Math.max(0, at - 100), at));
  return allMatches(text, email())
    .filter((match) => !NOT_AN_ADDRESS.test(match[0]) && !isInUrlAuthority(match.index))
    .map((match) => secretIn(match, "an email address"));
}

// Numbers that were never issued are left out. Without dashes, only a label tells one from any other number.
const SSN_DIGITS = (gap: string): string => String.raw`(?!000|666|9)\d{3}${gap}(?!00)\d\d${gap}(?!0000)\d{4}`;
const SSN = new RegExp(
  String.raw`(?<![\w.-])${SSN_DIGITS("-")}(?![\w-]|\.\d)|(?:\bssn|social security(?: number)?)(?: is)?[ :="'#*]{1,6}(?<secret>${SSN_DIGITS(" ?")})\b`,
  "dgi",
);

export function findSsns(text: string): Secret[] {
  return allMatches(text, SSN).map((match) => secretIn(match, "a social security number"));
}

const CARD =
  /(?<![\w.-])(?:\d{13,19}|\d{4}([ -])\d{4}\1\d{4}\1\d{4}|\d{4}([ -])\d{6}\2\d{4,5})(?![\w-]|\.\d)/g;
/** The prefixes and lengths of the card networks. Timestamps and most ids fit none. */
const ISSUED =
  /^(?:4\d{12}(?:\d{3})?|(?:5[1-5]|2[2-7]|35|6[0245])\d{14}|3[47]\d{13}|3[0689]\d{12}|62\d{17})$/;

export function findCards(text: string): Secret[] {
  return allMatches(text, CARD)
    .filter(([written]) => {
      const digits = written.replace(/\D/g, "");
      return ISSUED.test(digits) && passesLuhn(digits);
    })
    .map((match) => secretIn(match, "a card number"));
}

function passesLuhn(digits: string): boolean {
  const weighed = Array.from(digits, Number)
    .reverse()
    .map((digit, i) => (i % 2 === 0 ? digit : digit * 2 - (digit > 4 ? 9 : 0)));
  return weighed.reduce((sum, each) => sum + each, 0) % 10 === 0;
}

const IBAN = /\b[A-Z]{2}\d\d(?:[A-Z\d]{11,30}|(?: [A-Z\d]{4}){2,7}(?: [A-Z\d]{1,3})?)\b/g;

export function findIbans(text: string): Secret[] {
  return allMatches(text, IBAN).flatMap(({ 0: written, index }) => {
    // The word after an IBAN can look like one more group of it.
    const groups = written.split(" ");
    const iban = groups.map((_, i) => groups.slice(0, groups.length - i).join(" ")).find(isIban);
    return iban ? [{ start: index, end: index + iban.length, kind: "an IBAN" }] : [];
  });
}

function isIban(written: string): boolean {
  const compact = written.replaceAll(" ", "");
  const number = Array.from(compact.slice(4) + compact.slice(0, 4), (character) =>
    parseInt(character, 36),
  ).join("");
  return compact.length >= 15 && BigInt(number) % 97n === 1n;
}
