import { once } from "../once";
import { BREAK, MARKUP, OPAQUE, UNSPACED_SCRIPTS } from "../text/fillers";
import { allMatches } from "../text/matches";
import type { Range } from "../text/range";

const SEPARATORS = `\\s${BREAK}${MARKUP}${OPAQUE}—–…"“”\u3000-\u303f\uff00-\uff1f`;
/** Skips plain words, and takes the next run of anything else. */
const runPattern = (separators: string, flags: string): RegExp =>
  new RegExp(`(?<![^${separators}])(?![A-Z]?[a-z]+[.,:;!?]?(?![^${separators}]))[^${separators}]+`, flags);
const RUN = runPattern(SEPARATORS, "g");
const runInAnyScript = once(() => runPattern(SEPARATORS + UNSPACED_SCRIPTS, "gu"));
const MAY_BE_UNSPACED = new RegExp(`[^\\0-\\u0dff\\u2000-\\u2bff${OPAQUE}]`);
const OPENING = /^(?:[(['‘«*¿¡]|\.{3}(?!\/))*/;
const CLOSING = new Set(".,:;!?)]'’»*");

const CODE_LIKE = new RegExp(
  [
    /[\w.~*)\]][/\\]|[/\\][\w.~*]/, // a path or a URL
    /_|::|\w=|\w->\w|\w:\w/,
    /(?<!\.)\.[a-zA-Z]|\d\.\d/, // a file name, a member, a dotfile, a version
    /\w[([<](?!s$)/, // a call, an index or a generic, but not "file(s)"
    /^[-@$%{<:#]+[a-zA-Z]|\w@\w/, // a flag, a mention, a variable, an address
    /[a-z][A-Z]/,
    /[a-zA-Z](?:#|\+\+)$/,
    /[a-zA-Z]-\d|\w-[a-zA-Z\d]+-\w/, // a ticket, or kebab-case of three parts or more
  ]
    .map(({ source }) => source)
    .join("|"),
);

/** URLs, paths and names from code that stand in prose without backticks. */
export function findIdentifiers(reading: string): Range[] {
  const identifiers: Range[] = [];
  for (const { 0: run, index } of allMatches(
    reading,
    MAY_BE_UNSPACED.test(reading) ? runInAnyScript() : RUN,
  )) {
    const start = OPENING.exec(run)?.[0].length ?? 0;
    let end = run.length;
    while (end > start && CLOSING.has(run.charAt(end - 1))) end--;
    const name = run.slice(start, end).replace(/['’]s$/, "");
    if (CODE_LIKE.test(name)) identifiers.push({ start: index + start, end: index + start + name.length });
  }
  return identifiers;
}
