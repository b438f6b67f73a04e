import type { Variant } from "./dictionary";

// Used by the build, which stores the pairs in the dictionary.

/** From British to American. They overreach, so a pair counts only if the word lists bear it out. */
const RULES: readonly (readonly [RegExp, string])[] = [
  [/(?<=..)our/, "or"],
  [/(?<=...[iy])s(?=e|ing|a[bt])/, "z"],
  [/(?<=..[btg])re(?=s?$|line|piece|fold)/, "er"],
  [/(?<=..[bt])r(?=ed$|ing$)/, "er"],
  [/(?<=def|off|lic|pret)enc(?=e)/, "ens"],
  [/(?<=..[aei])ll(?=ed|ing|er|or|ous|ist|ation)/, "l"],
  [/(?<=fulfi|enro|insta|insti|disti|ski|wi|appa)l(?=s?$|ment|ful)/, "ll"],
  [/(?<=log)ue(?=s?$)/, ""],
  [/(?<=p|h|an|arch|leuk|f|o|^)[ao]e(?=[cdmnost]..|a$)/, "e"],
  [/^grey/, "gray"],
  [/^sceptic/, "skeptic"],
  [/^practis/, "practic"],
  [/^manoeuvre$/, "maneuver"],
  [/^aluminium$/, "aluminum"],
  [/^jewellery$/, "jewelry"],
  [/^tyre/, "tire"],
  [/^mould/, "mold"],
  [/^cosy$/, "cozy"],
  [/^pyjama/, "pajama"],
  [/^aeroplane/, "airplane"],
  [/^programme(?=s?$)/, "program"],
  [/^artefact/, "artifact"],
  [/^cheque(?=s?$)/, "check"],
];

/** The American list admits these, but Americans do not write them. */
const ONLY_BRITISH =
  /^(?:programme|artefact|cheque|\w*metre|centre|litre|theatre|fibre|calibre|(?:canc|lab|mod|trav)ell(?:ed|ing))s?$/;

/** The rules pair these with a word that means something else, or both are right in both countries. */
const UNPAIRED = /^(?:flour|dolour|ventre|analyses|paralyses|dialogues?|advertis\w+|compris\w+)$/;

/** For each variant, lines of a word that it does not use and the one that it does. */
export function respellings(
  american: ReadonlySet<string>,
  british: ReadonlySet<string>,
): Record<Variant, string[]> {
  const lines: Record<Variant, string[]> = { "en-US": [], "en-GB": [] };
  for (const uk of british) {
    const us = americanForms(uk).find((form) => form !== uk && american.has(form));
    if (!us || UNPAIRED.test(uk)) continue;
    const isNewToAmerica = !american.has(uk);
    if (isNewToAmerica || ONLY_BRITISH.test(uk)) {
      lines["en-US"].push(`${uk} ${us}`);
    }
    // British lists admit Oxford's -ize, but who asks for British spelling expects -ise.
    if (!british.has(us) || (isNewToAmerica && /iz/.test(us) && !/iz/.test(uk)))
      lines["en-GB"].push(`${us} ${uk}`);
  }
  return lines;
}

function americanForms(uk: string): string[] {
  const allApplied = RULES.reduce((word, [from, to]) => word.replace(from, to), uk);
  return [allApplied, ...RULES.map(([from, to]) => uk.replace(from, to))];
}
