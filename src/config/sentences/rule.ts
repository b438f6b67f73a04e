import type { Channel } from "../../engine/channels";
import { checkNamed } from "../../engine/checks";
import { isJsonObject, type JsonObject } from "../../engine/json";
import { alternatives, quote } from "../../engine/text/quote";
import { conditionsPhrase } from "./conditions";
import { allOf, amount, code, firstFew, joined, lookUp, plain, quoted, textsOf } from "./phrases";

/** How a check is worded: what it finds, and what its fix does if the rule has one. */
interface Wording {
  readonly finds: string;
  readonly fix?: string | false;
}

const CHECK_WORDING: Readonly<Record<string, (keys: JsonObject) => Wording>> = {
  words: ({ words }) =>
    isJsonObject(words)
      ? { finds: terms(Object.keys(words)), fix: replacements(words) }
      : { finds: terms(textsOf(words)) },
  regex: ({ pattern, replace }) => ({
    finds: `text that matches ${code(pattern) || "a pattern"}`,
    fix:
      typeof replace === "string" &&
      (replace ? `Replaces ${code(pattern)} with ${quoted(replace)}` : `Deletes ${code(pattern)}`),
  }),
  secrets: () => withVerb("Hides", "API keys, tokens and passwords"),
  pii: ({ kinds }) => withVerb("Hides", kindsPhrase(kinds, "personal data")),
  spelling: ({ variant }) => ({
    finds: `${variant === "uk" ? "US" : "British"} spelling`,
    fix: `Uses ${variant === "uk" ? "British" : "US"} spelling`,
  }),
  pleasantries: ({ kinds }) =>
    withVerb("Deletes", kindsPhrase(kinds, "praise, apologies and closing offers")),
  emoji: () => withVerb("Deletes", "emoji"),
  "em-dash": () => withVerb("Replaces", "em dashes"),
  "light-format": () => withVerb("Removes", "headings and bold lead-ins in short texts"),
  "relative-time": ({ action }) => ({
    finds: 'relative times such as "yesterday"',
    fix: action === "fix" && 'Replaces relative times such as "yesterday" with dates',
  }),
  "max-words": ({ limit }) => ({ finds: `more than ${amount(limit, "word")}` }),
  "decision-prompt": () => ({ finds: "questions that belong in the question picker" }),
  citation: ({ marker }) => ({
    finds: "claims without a source",
    fix: marker !== undefined && "Marks claims without a source",
  }),
  speculation: () => ({ finds: "guesses that are stated as facts" }),
  claims: () => ({ finds: 'unproven claims such as "the tests pass"' }),
  references: () => ({ finds: "made-up files, lines and URLs" }),
  links: ({ links }) => {
    const patterns = code(isJsonObject(links) && Object.keys(links)) || "references";
    return { finds: `${patterns} without a link`, fix: `Turns ${patterns} into links` };
  },
  language: ({ language }) => ({ finds: `languages other than ${languageName(language)}` }),
};

const KINDS: Readonly<Record<string, string>> = {
  praise: "opening praise",
  "empty-offers": 'closing lines such as "Let me know if you need anything else"',
  "follow-up-offers": 'closing offers such as "Would you like me to…?"',
  email: "email addresses",
  phone: "phone numbers",
  card: "card numbers",
  iban: "bank account numbers",
  ssn: "social security numbers",
};

/** A longer regular expression tells a reader less than the rule's reason does. */
const LONGEST_PATTERN = 40;

const VERBS: Readonly<Record<string, string>> = { block: "Blocks", warn: "Warns of" };

const PLACES: Readonly<Record<Channel, string>> = {
  response: "replies",
  display: "replies on screen",
  outbound: "chat messages",
  prompt: "your prompts",
  "tool-output": "the output of tools",
  file: "documents",
  commit: "commit messages",
};

/** A `Rule`'s `keys`, or an entry of `rules` as it is written. */
export function ruleSentence(keys: JsonObject): string {
  if (!checkNamed(keys.check)) return "Does nothing until it has a known check";
  return joined([act(keys), place(keys), conditionsPhrase(keys.when, "the call")]);
}

function act(keys: JsonObject): string {
  const { check, action } = keys;
  if (check === "append") return joined(["Ends each turn with", quoted(keys.text) || "a footer"]);
  if (check === "judge")
    return joined([
      "Asks a model",
      quoted(keys.question),
      code(keys.command) && `by running ${code(keys.command)}`,
    ]);
  if (check === "regex" && quoted(keys.reason) && plain(keys.pattern).length > LONGEST_PATTERN)
    return `${action === "warn" ? "Warns" : "Enforces"} ${quoted(keys.reason)}`;
  const { finds, fix } = lookUp(CHECK_WORDING, check)?.(keys) ?? { finds: `what ${code(check)} finds` };
  const isFix = action === undefined || action === "fix";
  if (isFix && keys.delete) return `Deletes sentences with ${finds}`;
  return isFix && fix ? fix : `${lookUp(VERBS, action) ?? "Bans"} ${finds}`;
}

/** Where the rule applies, unless that is the default. */
function place({ on, scope, paths }: JsonObject): string {
  const files = code(paths);
  if (scope === "comments") return joined(["in code comments", files && `of ${files}`]);
  const places = textsOf(on).map((name) =>
    name === "file" && files ? files : (lookUp(PLACES, name) ?? plain(name)),
  );
  return places.length > 0 ? `in ${allOf(places)}` : "";
}

function withVerb(verb: string, finds: string): Wording {
  return { finds, fix: `${verb} ${finds}` };
}

/** Without `kinds`, a check finds them all. */
function kindsPhrase(kinds: unknown, all: string): string {
  return allOf(textsOf(kinds).map((kind) => lookUp(KINDS, kind) ?? plain(kind))) || all;
}

function languageName(tag: unknown): string {
  try {
    return new Intl.DisplayNames("en", { type: "language" }).of(plain(tag)) ?? plain(tag);
  } catch {
    return plain(tag);
  }
}

function terms(list: readonly string[]): string {
  return alternatives(firstFew(list, quote)) || "no words";
}

function replacements(words: JsonObject): string {
  const pairs = Object.entries(words);
  if (pairs.length === 0) return "Replaces no words";
  if (pairs.every(([, to]) => to === "")) return `Deletes ${allOf(firstFew(Object.keys(words), quote))}`;
  const pair = ([from, to]: [string, unknown]): string =>
    `${quote(from)} with ${to === "" ? "nothing" : quoted(to)}`;
  return `Replaces ${allOf(firstFew(pairs, pair))}`;
}
