import type { Draft } from "../draft";
import type { Directive } from "../grammar/directives";
import { DETERMINERS, groupsOf, pattern, whole } from "../grammar/phrases";
import type { BanRecogniser } from "./gate";
import { placesFor, withoutPlaces } from "./places";
import { habitDrafts } from "./prose";

const REPLIES = pattern`${DETERMINERS}(?:final )?(?:responses?|repl(?:y|ies)|answers?|messages|communication)`;
const DIALECT = whole`(?:(?:use|prefer|write|spell|respond|reply|answer|write ${DETERMINERS}(?:prose|text)) )?(?:in |with |using )?(?:only )?(british|uk|american|us|australian|en-gb|en-us)(?: english(?: spellings?)?| spellings?)(?: (?:and grammar|conventions|only|everywhere|throughout(?: the [\w ]+)?|always))?`;
const CODES =
  "ar bg ca cs da de el en es et fa fi fr he hi hr hu id it ja ko lt lv nl no pl pt ro ru sk sl sr sv th tr uk vi zh".split(
    " ",
  );
const IN_LANGUAGE = whole`(?:only )?(?:(?:respond|reply|answer|speak|talk|communicate|converse)(?: (?:to |with )?(?:me|the user))?|write ${REPLIES}|${REPLIES} (?:must|should) (?:always )?be(?: written)?)(?: only| always)?(?: in)? (?:simplified |traditional |brazilian |plain )?(\w+)(?: only| language)?`;
const WORD_LIMIT = whole`(?:(?:keep|limit) ${REPLIES}(?: (?:short|brief|concise)(?:,| and)?)?|${REPLIES} (?:must|should) (?:be|stay|not exceed|never exceed)|be (?:concise|brief)(?:,| and)?|(?:respond|reply|answer) (?:in|with)) (?:to )?(?:(?:under|below|within|at most|(?:a )?max(?:imum)?(?: of)?|no more than|(?:less|fewer) than) )?(\d+) words(?: or (?:less|fewer)| max(?:imum)?)?|(?:max(?:imum)?|at most) (\d+) words (?:per|in an?) (?:response|reply|answer)`;
const TOO_MANY_WORDS = whole`(?:write|use|exceed|reply with|respond with) (?:more than |over )?(\d+) words (?:per|in (?:an?|one|any)) (?:response|reply|answer)|${REPLIES} (?:over|longer than) (\d+) words`;
const FOREIGN = "Die Datei wurde gespeichert, und alle Änderungen sind jetzt wirksam.";
const ENGLISH = "The file has been saved, and all of the changes are now in effect.";

/** "Use British spelling", "answer in German", "keep replies under 200 words". */
export function replyStyle({ body, topic }: Directive): Draft[] | undefined {
  const { rest, places: named } = withoutPlaces(body) ?? { rest: body };
  const [, dialect] = DIALECT.exec(rest) ?? [];
  const places = placesFor(named, topic);
  if (dialect && places) {
    const variant = /^(?:american|(?:en-)?us)$/i.test(dialect) ? "us" : "uk";
    const sample = variant === "us" ? "The colour is grey." : "The color is gray.";
    return habitDrafts(
      {
        name: `${variant} spelling`,
        keys: { check: "spelling", variant },
        sample,
        pack: `${variant}-spelling`,
      },
      places,
    );
  }
  const [, name] = IN_LANGUAGE.exec(body) ?? [];
  const language = name && CODES.find((code) => nameOf(code, "en") === name.toLowerCase());
  if (language) return [languageRule(language)];

  return wordLimit(groupsOf(WORD_LIMIT, body)[0]);
}

/** "Never write more than 100 words per reply". */
export const lengthBan: BanRecogniser = ({ verb = "", object }, { mood }) =>
  mood === "forbid" ? wordLimit(groupsOf(TOO_MANY_WORDS, `${verb} ${object}`.trim())[0]) : undefined;

function wordLimit(written: string | undefined): Draft[] | undefined {
  const limit = Number(written);
  if (!(limit >= 10)) return undefined;
  return [
    {
      name: `at most ${limit} words`,
      rule: { check: "max-words", limit, examples: [{ input: "It is short.", decision: "allow" }] },
    },
  ];
}

const nameOf = (code: string, inLanguage: string): string =>
  new Intl.DisplayNames(inLanguage, { type: "language" }).of(code)?.toLowerCase() ?? code;

function languageRule(language: string): Draft {
  const examples = [{ input: language === "en" ? FOREIGN : ENGLISH, decision: "deny" }];
  return { name: `reply in ${nameOf(language, "en")}`, rule: { check: "language", language, examples } };
}

/** "Answer in X", as it is written in X. */
const IN_OWN_LANGUAGE: Readonly<Record<string, RegExp>> = {
  ja: /^(?:(?:常に|必ず|すべて|全て|回答は|応答は|返答は)、?)*日本語で(?:回答|応答|返答|返信|会話|答え)(?:して|する|て|すること)?(?:ください)?。?$/,
  zh: /^(?:请|始终|总是|永远|一律|必须)*(?:使用|用)(?:简体|繁體)?中文(?:回答|回复|回覆|交流)。?$/,
  ko: /^(?:항상 |반드시 )?한국어로 (?:답변|응답|대답)\S*$/,
  de: /^antworte (?:mir )?(?:immer |stets )?auf deutsch[.!]?$/i,
  es: /^(?:siempre )?responde (?:siempre )?en español[.!]?$/i,
  fr: /^(?:toujours )?répond(?:s|re|ez) (?:toujours )?en français[.!]?$/i,
  pt: /^(?:sempre )?responda (?:sempre )?em português(?: do brasil| brasileiro)?[.!]?$/i,
  ru: /^(?:всегда )?отвечай (?:всегда )?(?:на русском(?: языке)?|по-русски)[.!]?$/i,
};

export function ownLanguage(sentence: string): Draft[] | undefined {
  const language = Object.keys(IN_OWN_LANGUAGE).find((code) => IN_OWN_LANGUAGE[code]?.test(sentence));
  return language ? [languageRule(language)] : undefined;
}
