// Writes the word pairs of the `spelling` check, from cspell's US and British dictionaries (MIT).
// Run it with `npx tsx scripts/derive-spellings.ts && npm run format` after either package changes.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { ROOT } from "./paths";

const IZE = /iz(?=(?:e|es|ed|ing|ingly|er|ers|able|ability|ation|ations|ational|ationally)$)/;
const NOT_THE_SUFFIX =
  /siz(?<!(?:synthe|hypothe|empha|parenthe|fanta|metasta)siz)|priz|[aeu]iz|^.{0,2}iz|exorciz|merchandiz|previz/;

/** How a British spelling becomes the US one. A pair counts only if the dictionaries bear it out. */
const CHANGES: readonly (readonly [RegExp, string])[] = [
  [/(?<=.{2})our/, "or"],
  [/ys(?=(?:e|es|ed|ing|er|ers|able)$)/, "yz"],
  [/(?<=[btgh])re(?=s?$|piece|fold|line|goer)/, "er"],
  [/(?<=[btg])r(?=ed$|ing$)/, "er"],
  [/(?<=[aeiou].*[aeiou])ll(?=(?:ed|ing|ings|er|ers|or|ors|ous|ously|ist|ists|est|en)$)/, "l"],
  [/(?<=fulfi|enro|insti|disti|appa|enthra|insta(?=lm))l(?=s?$|ments?$)/, "ll"],
  [/(?<=ski|wi)l(?=ful)/, "ll"],
  [/(?<=def|off|pret)enc(?=e)/, "ens"],
  [/(?<=h|^an|[^a]n|p|uk|ox|c|rrh|f)[ao]e(?=m|sth|di|col|a$|sar|ces$|cal|tal|tus)/, "e"],
  [/^oe(?=str|soph|dem)/, "e"],
  [/mould|moult|smould/, ""],
  [/plough/, "plow"],
  [/^scep(?=tic)/, "skep"],
  [/^grey(?!hound)/, "gray"],
];

/** Pairs that follow no pattern, or that the dictionaries lack. `~` stands for each ending. */
const IRREGULAR = [
  "catalogu~ catalog~ ed ing",
  "catalogue~ catalog~ s",
  "analogue analog",
  "manoeuvre~ maneuver~ s",
  "manoeuvr~ maneuver~ ed ing able",
  "aeroplane~ airplane~ s",
  "aluminium aluminum",
  "artefact~ artifact~ s",
  "acknowledgement~ acknowledgment~ s",
  "judgement~ judgment~ s",
  "ageing aging",
  "cosy cozy",
  "jewellery jewelry",
  "moustache~ mustache~ s",
  "pyjamas pajamas",
  "sulphur sulfur",
  "grey~ gray~ s ed ing ish scale",
  "speciality specialty",
  "specialities specialties",
];
const IZE_JARGON = [
  "deserial",
  "memo",
  "container",
  "docker",
  "modular",
  "unsanit",
  "reinitial",
  "uninitial",
  "denormal",
  "templat",
  "parallel",
  "vector",
];

/** In British English these US spellings are right too, in another sense. */
const ONLY_TO_US = [
  "programme~ program~ s",
  "licence~ license~ s",
  "metre~ meter~ s",
  "cheque~ check~ s",
  "tyre~ tire~ s",
  "practis~ practic~ e es ed ing",
  "storey story",
  "kerb~ curb~ s",
];
/** Words that are right in both, whatever the patterns say. */
const IN_BOTH =
  /^(?:analyses|paralyses|catalyses|dialyses|electrolyses|glamou?r.*|flours?|tre|ventres?|surveill.*|cancellous|cancell?ations?|.*meters?|timbres?|timbers?|.*(?:spell|till|fill|stall|roll|call|bell|sell|tell|poll)(?:ed|ing|ers?)|laboratory)$/;
const METRIC = /^(?:kilo|centi|milli|nano|deci)meters?$/;

async function readWords(file: string): Promise<Set<string>> {
  const { decodeTrie } = await import("cspell-trie-lib");
  const text = gunzipSync(readFileSync(join(ROOT, "node_modules", "@cspell", file))).toString();
  return new Set([...decodeTrie(text).words()].filter((word) => /^[a-z]+$/.test(word)));
}

function expand(entries: readonly string[]): [string, string][] {
  return entries.flatMap((entry) => {
    const [british = "", american = "", ...endings] = entry.split(" ");
    const isStem = endings.includes("ing") && !endings.includes("s");
    return [...(isStem ? [] : [""]), ...endings].map((ending): [string, string] => [
      british.replace("~", ending),
      american.replace("~", ending),
    ]);
  });
}

function americanised(british: string): string {
  return CHANGES.reduce(
    (word, [from, to]) => word.replace(from, (found) => to || found.replace("ou", "o")),
    british,
  );
}

async function derive(): Promise<void> {
  const [us, gb] = await Promise.all([
    readWords("dict-en_us/en_US.trie.gz"),
    readWords("dict-en-gb-mit/en_GB.trie.gz"),
  ]);
  const pairs = new Map(expand(IRREGULAR));
  const jargon = IZE_JARGON.flatMap((stem) =>
    ["e", "es", "ed", "ing", "er", "ers", "ation"].map((ending) => `${stem}iz${ending}`),
  );
  for (const american of [...us, ...jargon]) {
    const british = american.replace(IZE, "is");
    // "advertize" is in some US lists, but "advertise" is the US spelling too.
    const isIseInBoth = us.has(british) && !gb.has(american);
    if (british === american || NOT_THE_SUFFIX.test(american) || isIseInBoth) continue;
    if (gb.has(british.replace("color", "colour")) || gb.has(british) || jargon.includes(american))
      pairs.set(
        british.replace(/color(?=is)/, "colour"),
        us.has(americanised(american)) ? americanised(american) : american,
      );
  }
  for (const british of gb) {
    const american = americanised(british);
    const isBorneOut =
      american !== british &&
      !IZE.test(british) &&
      us.has(american) &&
      !(us.has(british) && gb.has(american));
    if (isBorneOut && (METRIC.test(american) || ![british, american].some((word) => IN_BOTH.test(word))))
      pairs.set(british, american);
  }
  const lines = (all: Iterable<[string, string]>): string[] =>
    Array.from(all, (pair) => pair.join(" ")).sort();
  const data = { bothWays: lines(pairs), onlyToUs: lines(expand(ONLY_TO_US)) };
  writeFileSync(join(ROOT, "src/engine/checks/spelling/pairs.json"), JSON.stringify(data));
}

void derive();
