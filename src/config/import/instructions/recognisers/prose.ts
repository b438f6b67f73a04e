import type { JsonObject } from "../../../../engine/json";
import { packText } from "../../../packs";
import type { Draft } from "../draft";
import type { Directive } from "../grammar/directives";
import {
  cutAt,
  DETERMINERS,
  lookUp,
  membersOf,
  pattern,
  understandAll,
  whole,
  withoutDeterminers,
  withoutTicks,
} from "../grammar/phrases";
import { SOURCE_FILES } from "./constructs";
import type { BanRecogniser } from "./gate";
import { KEYS_OF_PLACE, type Place, placesFor, withoutPlaces } from "./places";

/** A habit of writing, with the check that finds it and a text that has it. */
export interface Habit {
  readonly name: string;
  readonly keys: JsonObject;
  readonly sample: string;
  /** The pack that does the same for replies. */
  readonly pack?: string;
}

const EMOJI: Habit = { name: "no emoji", keys: { check: "emoji" }, sample: "It works 🚀", pack: "no-emoji" };
const HABITS: readonly (readonly [RegExp, Habit])[] = [
  [whole`emoji(?:s|es)?|emoticons`, EMOJI],
  [
    whole`(?:em|long)[- ]?dash(?:es)?(?: "?—"?)?(?: as punctuation)?|"?—"?`,
    {
      name: "no em dash",
      keys: { check: "em-dash" },
      sample: "We use one cache — it is fast.",
      pack: "no-em-dash",
    },
  ],
  [
    whole`exclamation (?:marks?|points?)`,
    {
      name: "no exclamation",
      keys: { check: "regex", pattern: "(?<=\\w)!(?=\\s|$)", replace: "." },
      sample: "It works!",
    },
  ],
];

const PRAISE = pattern`(?:(?:excessive|unnecessary|empty|false|hollow|needless|performative|unearned|opening) )?(?:(?:\w+ )?sycophancy|flattery|praise|compliments?|glazing|(?:sycophantic|flattering) (?:\w+))`;
/** For each kind of pleasantry, the rules of `plain-speech` that remove it. */
const PLEASANTRIES: readonly (readonly [RegExp, readonly string[]])[] = [
  [
    whole`(?:(?:use|give|add|offer|(?:start|open|begin)(?: \w+){0,2} with) )?${PRAISE}|(?:flatter|praise|compliment|glaze)(?: (?:me|the user|(?:my )?(?:questions?|ideas?)))?|tell me (?:that )?I'm (?:absolutely )?right|be (?:an? )?(?:overly )?(?:sycophant(?:ic)?|obsequious|flattering|yes-man)`,
    ["openers", "flattery"],
  ],
  [
    whole`(?:over-?)?apologi[sz](?:e|ing)(?: (?:excessively|if corrected|when corrected|for (?:mistakes|errors)))?|(?:use )?(?:(?:unnecessary|excessive) )?apologies|say sorry`,
    ["apologies"],
  ],
  [
    whole`(?:end(?: \w+){0,2} with |add )?(?:closing|follow-up|trailing) offers?|end(?: \w+){0,2} with (?:an )?offers?(?: to help| of help)?`,
    ["closing-offers", "follow-up-offers"],
  ],
];
const FILLER = whole`(?:(?:use|add|include|write) )?(?:(?:unnecessary|conversational|needless) )?(?:filler(?: words| phrases| text)?|fluff|pleasantries|niceties)`;

const WRITES = /^(?:use|write|say|add|include|put|insert|output|start|begin|open|end|tell|respond|reply|)$/;
const WORD_NOUN = pattern`(?:[\w-]+ ){0,2}?(?:words?|phrases?|terms?|expressions?|buzzwords|jargon|clich[eé]s|openers?|language|filler|fluff|preambles?|hedges|things)`;
const NAMED_WORDS = whole`${DETERMINERS}${WORD_NOUN}(?:,? (?:like|such as))?(?: (.+))?`;

/** The rule for a habit in each place, or its pack. */
export function habitDrafts({ name, keys, sample, pack }: Habit, places: readonly Place[]): Draft[] {
  return places.map((place): Draft => {
    if (place === "reply" && pack) return { pack };
    // Emoji in code are in its strings too. A dash or a word there may be data.
    const isInStrings = place === "code" && keys.check === "emoji";
    const { rule, example } = KEYS_OF_PLACE[place];
    const isFixed = keys.check !== "words" || !Array.isArray(keys.words);
    const decision = isFixed && (place === "reply" || place === "commit") ? "modify" : "deny";
    const where = isInStrings ? { on: ["file"], paths: SOURCE_FILES, scope: "all" } : rule;
    const label = place === "reply" ? "" : ` in ${place === "code" && !isInStrings ? "comments" : place}`;
    return {
      name: `${name}${label}`,
      rule: { ...keys, ...where, examples: [{ ...example(sample), decision }] },
    };
  });
}

/** "No emoji in commits", "don't apologise", "never say "delve"". */
export const proseBan: BanRecogniser = ({ verb = "", object }, directive) => {
  const { rest, places: named } = withoutPlaces(object) ?? { rest: object };
  const places = placesFor(named, directive.topic);
  if (!places || directive.mood === "ask") return undefined;
  const thing = withoutDeterminers(withoutTicks(rest));
  const habit = WRITES.test(verb) ? lookUp(HABITS, thing) : undefined;
  if (habit && directive.mood === "unless-asked")
    return habitDrafts(
      {
        ...habit,
        pack: undefined,
        keys: { ...habit.keys, when: { not: { asked: habit.name.split(" ").at(-1) } } },
      },
      places,
    );
  if (directive.mood !== "forbid") return undefined;
  if (habit) return habitDrafts(habit, places);

  const phrase = `${verb} ${thing}`.trim();
  const isOnReplies = named?.includes("reply") ?? true;
  const rules = lookUp(PLEASANTRIES, phrase);
  if (rules && isOnReplies) return rules.map(ruleOfPlainSpeech);
  const words = WRITES.test(verb) ? wordDrafts(verb, rest, directive, places) : undefined;
  return FILLER.test(phrase) && places.includes("reply")
    ? [{ pack: "plain-speech" }, ...(words ?? [])]
    : words;
};

/** One rule of the pack, for an instruction that does not ask for the others. */
function ruleOfPlainSpeech(name: string): Draft {
  const { rules } = JSON.parse(packText("plain-speech")) as { rules: JsonObject[] };
  const keys = Object.entries(rules.find(({ id }) => id === `plain-speech/${name}`) ?? {});
  return {
    name: `no ${name}`,
    rule: Object.fromEntries(keys.filter(([key]) => key !== "id" && key !== "reason")),
  };
}

/** The terms of a list such as `"a," "b" or "c"`. With `mayBeBare`, they need no quotation marks. */
export function termsIn(list: string, mayBeBare: boolean): string[] | undefined {
  const members = membersOf(list.replace(/,?" "/g, '", "'));
  return understandAll(members, (member) => {
    const [, quoted] = /^["'](.+?)[,.!…]*["']$/.exec(member) ?? [];
    const term = quoted ?? (mayBeBare && member.split(" ").length <= 3 ? withoutTicks(member) : undefined);
    // A placeholder, as in "not X but Y", is no text to find.
    return term && /^\p{L}[\p{L}\p{N}' ,.-]*$/u.test(term) && !/\b[XY]\b|\.{3}/.test(term) ? term : undefined;
  });
}

function wordDrafts(
  verb: string,
  phrase: string,
  { asides, body, sentence, topic }: Directive,
  places: readonly Place[],
): Draft[] | undefined {
  const named = NAMED_WORDS.exec(phrase);
  const opening = phrase.replace(/^(?:\w+ ){0,3}?with |^me (?:that )?/i, "");
  const list = named ? (named[1] ?? asides[0]?.replace(/^(?:e\.g\.,?|like|such as) /i, "")) : opening;
  const isListed =
    named !== null &&
    (named[1] === undefined || /^(?:the )?(?:words?|phrases?|terms?) |like|such as/i.test(phrase));
  const terms = termsIn(
    (verb === "say" ? list?.replaceAll("`", '"') : list) ?? "",
    isListed && /word|phrase|term/i.test(phrase),
  );
  if (!terms) return undefined;
  // One everyday word, as in "never say "done"", is about one use of it.
  if (
    !named &&
    terms.some((term) =>
      /^(?:done|fixed|yes|no|ok|it|this|that|working|complete|should|I|we|you)$/i.test(term),
    )
  )
    return undefined;

  if (!named && /^"\w+(?:\.{3}|…)"$/.test(phrase)) return undefined;
  // With no verb, a quotation among other things, or in a section on code, names a thing and no wording.
  if (!named && verb === "" && (topic === "code" || !body.startsWith('"'))) return undefined;

  const [first = ""] = terms;
  if (/^(?:start|begin|open)$/.test(verb)) {
    const source = `(?<![^])(?:${terms.map((term) => term.replaceAll(".", "\\.").replaceAll("'", "['’]")).join("|")})(?!\\w)`;
    const examples = [{ input: `${first}, it works.`, decision: "deny" }];
    return [
      {
        name: `no opening ${first}`,
        rule: { check: "regex", pattern: source, flags: "i", multiline: true, examples },
      },
    ];
  }
  const replacement = replacementIn(sentence, terms);
  const words = replacement ? Object.fromEntries(terms.map((term) => [term, replacement])) : terms;
  return habitDrafts(
    { name: `no ${first}`, keys: { check: "words", words }, sample: `We have ${first} here.` },
    places,
  );
}

/** The one quoted term that the sentence wants in place of the others. */
function replacementIn(sentence: string, terms: readonly string[]): string | undefined {
  const [, wanted] =
    /(?<!(?:not|never|n't) )\b(?:use|say|write|prefer) ("[^"]+")(?!,? (?:or|and) ")/i.exec(
      cutAt(sentence, / for /)[0],
    ) ?? [];
  const [term] = termsIn(wanted ?? "", false) ?? [];
  return term && !terms.includes(term) ? term : undefined;
}
