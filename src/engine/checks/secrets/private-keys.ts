import { allMatches } from "../../text/matches";
import type { Secret } from "../masking";

const BEGIN = /-{4,5} ?BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}/g;
const END = /-{4,5} ?END [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}/;

/** Longer than any real key, even with escapes and indentation. */
const LONGEST_KEY = 32_000;

// What parts a key's lines: real or escaped line ends, quoting, string concatenation, line numbers.
const GAP = String.raw`(?:\\{1,2}[nr]|(?<=\n {0,8})\d{1,6}[\t→:]|["'] ?\+|[\s>"',]){0,80}`;
const BASE64 = String.raw`[A-Za-z\d+/=]`;
const HEADER = String.raw`(?:Proc-Type|DEK-Info|Version|Comment): [^\r\n\\]*`;
const FULL_LINE = new RegExp(`${GAP}(?:${HEADER}|${BASE64}{20,})`, "y");
const LAST_LINE = new RegExp(String.raw`[ \t]*\r?\n[ \t>]*${BASE64}{1,19}(?:\.{3}|…)?(?=\r?\n|$)`, "y");
const SHORT_BODY = new RegExp(String.raw`^(?:${GAP}(?:${BASE64}{4,19}(?:\.{3}|…)?(?=[\r\n\\]))){1,4}${GAP}$`);

/** PEM blocks. One that is cut short is found too; a header that is only mentioned is not. */
export function findPrivateKeys(text: string): Secret[] {
  const headers = allMatches(text, BEGIN);
  return headers.flatMap((header, i) => {
    const bodyStart = header.index + header[0].length;
    const rest = text.slice(bodyStart, headers[i + 1]?.index ?? text.length);
    const length = closedLength(rest.slice(0, LONGEST_KEY)) ?? openLength(rest);
    return length > 0 ? [{ start: header.index, end: bodyStart + length, kind: "a private key" }] : [];
  });
}

/** Where a header stands whose key may still be on its way. */
export function unclosedKeyAt(text: string): number | undefined {
  const header = allMatches(text, BEGIN).at(-1);
  const rest = text.slice(header?.index);
  return header && !END.test(rest) && rest.length < LONGEST_KEY + openLength(rest.slice(header[0].length))
    ? header.index
    : undefined;
}

function closedLength(rest: string): number | undefined {
  const footer = END.exec(rest);
  if (!footer) return undefined;
  const body = rest.slice(0, footer.index);
  const holdsKey = new RegExp(`${BASE64}{20}`).test(body) || SHORT_BODY.test(body);
  return holdsKey ? footer.index + footer[0].length : undefined;
}

function openLength(rest: string): number {
  let length = 0;
  const advance = (line: RegExp): boolean => {
    line.lastIndex = length;
    const isLine = line.test(rest);
    if (isLine) length = line.lastIndex;
    return isLine;
  };
  while (advance(FULL_LINE));
  if (length > 0) advance(LAST_LINE);
  return length;
}
