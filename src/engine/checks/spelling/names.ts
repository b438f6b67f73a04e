import { type Document, isInside } from "../../document/document";
import { startsSentence, wordsAround } from "../../document/surroundings";
import { isCapitalised, isShouted } from "../../text/letter-case";
import { type Range, slice } from "../../text/range";

// A name keeps its spelling everywhere: a person's, a product's, a menu item's, or one from code.

/** CSS, HTML and packages, as in "text-color" and "rust-analyzer". "color-coded" is prose. */
const COMPOUND_NAME =
  /^(?:background|border|text|font|fill|stroke|accent|caret|outline|scroll|align|justify|items|bg|no|on|data|aria)-|^self-cent|-(?:scheme|mix|picker|space|profile|[jt]s|rs|py|cli|\d+)$|^(?!re-|de-|co-|self-|non-)\w+-\w+[iy][sz]er$/i;
const NAMES_A_PART_OF_CODE =
  /^ (?:headers?|field|property|prop|attribute|flag|option|key|param(?:eter)?|arg(?:ument)?|class|method|function|hook|command|subcommand|package|module|crate|trait|enum|column|button|menu|tab|event|endpoint)\b/i;
const FIXED_NAMES = /\b40[13][ :(-]{1,3}$|\b(?:GitHub|GitLab) $/;

export function isName(document: Document, range: Range, compound: string | undefined): boolean {
  const word = slice(document.reading, range);
  const [earlier, later] = wordsAround(document, range.start, range.end);
  if ((compound && COMPOUND_NAME.test(compound)) || FIXED_NAMES.test(earlier)) return true;
  if (isInside(document, range, "link-label")) return true;
  // In "the normalize function", a verb can only be a name.
  const namesCode = NAMES_A_PART_OF_CODE.test(later);
  if (
    namesCode &&
    (/[iy][sz]e$|^colou?r$|^authori/i.test(word) ||
      (!startsSentence(document, range.start) && isCapitalised(word)))
  )
    return true;
  if (!isCapitalised(word)) return false;

  // A constant, unless the words beside it are in capitals too.
  if (isShouted(word)) return !/\b\p{Lu}{2,} $/u.test(earlier) && !/^ \p{Lu}{2,}\b/u.test(later);
  if (isInTitle(document, range, earlier, later)) return false;
  const opensSentence = startsSentence(document, range.start) || /(?:[:—]|\s-)\s+$/.test(earlier);
  return !opensSentence || /^ (?:\p{Lu}\p{Ll}|et al\b|and \p{Lu})/u.test(later);
}

/** Claude writes headings, bold lead-ins and the heads of columns in title case. */
function isInTitle(document: Document, range: Range, earlier: string, later: string): boolean {
  const isLeadIn =
    isInside(document, range, "strong") &&
    !/\b\p{Ll}{4}|[.:]/u.test(earlier) &&
    startsInBold(document, range);
  const isShortCell = isInside(document, range, "table-cell") && !/\b\p{Ll}{4}/u.test(earlier + later);
  return isInside(document, range, "heading") || isLeadIn || isShortCell;
}

function startsInBold({ source }: Document, { start }: Range): boolean {
  return /(?:^|\n)[\s\d.)*+-]*(?:\*\*|__)[^*_\n]*$/.test(source.slice(Math.max(0, start - 80), start));
}
