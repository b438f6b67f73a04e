import { type Dictionary, RANK_OF } from "./dictionary";

// Developers coin words freely, and no list has them all.

const PREFIX =
  /^(?:un|re|de|pre|post|sub|non|multi|auto|over|under|inter|super|mis|meta|micro|mono|co)(.{4,})$/;
const SUFFIX =
  /^(.{3,}?)(s|ed|ing|ers?|able|ability|ify|ified|i[sz](?:e[ds]?|ing|ation)|less|ness|ish|ful|js)$/;
/** Breaks a spelling rule where the suffix joins, as "saveing", "churchs" and "dependencys" do. */
const MISJOINED = /(?:[^e]eing|(?:ch|sh|x|z|s)s|[^aeiou]y(?:s|ed))$/;

/** Such as "unscoped" and "cacheable". */
export function isDerived(word: string, dictionary: Dictionary): boolean {
  const isStem = (stem: string): boolean => (dictionary.rankOf(stem) ?? Infinity) <= RANK_OF.rare;
  const [, prefixed = ""] = PREFIX.exec(word) ?? [];
  const [, stem = "", suffix = ""] = SUFFIX.exec(word) ?? [];
  if (MISJOINED.test(word)) return false;
  return isStem(prefixed) || isStem(stem) || (/^[aei]/.test(suffix) && isStem(`${stem}e`));
}

/** Forms that any word can take, and that are never slips: "headlessly", "autosync". */
export function isRegular(word: string, dictionary: Dictionary): boolean {
  const [, stem = ""] = /^(.{3,}less)ly$/.exec(word) ?? /^(?:auto|micro|multi)(.{4,})$/.exec(word) ?? [];
  return (dictionary.rankOf(stem) ?? Infinity) <= RANK_OF.inflected;
}

/** Such as "lockfile" and "typecheck". */
export function isCompound(word: string, dictionary: Dictionary): boolean {
  const isPart = (part: string): boolean =>
    (dictionary.rankOf(part) ?? Infinity) <= (part.length > 3 ? RANK_OF.inflected : 2500);
  for (let cut = 3; cut <= word.length - 3; cut++) {
    if (isPart(word.slice(0, cut)) && isPart(word.slice(cut))) return true;
  }
  return false;
}

/** Such as "pydantic", "nextjs" and "sqlx". */
export function isNameLike(word: string): boolean {
  return /^(?:py|lib|js)|(?:js|py|db|io|ui|id|fs|x|z)$/.test(word);
}

export function looksCoined(word: string, dictionary: Dictionary): boolean {
  return isNameLike(word) || isDerived(word, dictionary) || isCompound(word, dictionary);
}
