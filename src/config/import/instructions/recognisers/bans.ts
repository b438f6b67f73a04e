import type { Draft } from "../draft";
import type { Directive } from "../grammar/directives";
import { cutAt, membersOf, splitAt } from "../grammar/phrases";
import { verbAndRest } from "../grammar/verbs";
import { codeBan } from "./code";
import { commandBan } from "./commands";
import { fileBan } from "./files";
import type { Action, BanRecogniser } from "./gate";
import { gitBan } from "./git";
import { attributionBan, honestyBan, secretBan } from "./integrity";
import { operationBan } from "./operations";
import { orderFromBan } from "./order";
import { proseBan } from "./prose";

const RECOGNISERS: readonly BanRecogniser[] = [
  attributionBan,
  secretBan,
  gitBan,
  operationBan,
  commandBan,
  fileBan,
  codeBan,
  proseBan,
];

/** What was made of a clause, and the parts of it that were not understood. */
export interface Recognition {
  readonly drafts: readonly Draft[];
  readonly missed: readonly string[];
}

/** Where the words start that narrow all the members of a list, as in "commit or push to main". */
const QUALIFIER =
  / (?=(?:to|in|on|into|onto|from|for|with|without|when|whenever|if|unless|until|except|before|after|while|during|that|which|where|as|at|by|via|inside|outside|under|against|directly|manually|anywhere|just|only|yet|you)\b)/i;
const MOST_MEMBERS = 40;

/** Entries for a clause that forbids something, or wants to be asked first. */
export function recogniseBan(directive: Directive): Recognition {
  const body = directive.body.replace(/^(manually|directly) (.+)/i, "$2 $1");
  const understand = (action: Action): readonly Draft[] | undefined => {
    for (const recognise of RECOGNISERS) {
      const drafts = recognise(action, directive);
      if (drafts) return drafts;
    }
    return undefined;
  };
  const readings = [
    body,
    ...(/^\w+ed |^(?:comments?|commit|import|print|log|test|default|inline|force|code) /i.test(body)
      ? [` ${body}`]
      : []),
  ];
  const ofWhole =
    honestyBan(body) ??
    orderFromBan(directive) ??
    readings.map((each) => understand(actionOf(each))).find(Boolean);
  if (ofWhole) return { drafts: ofWhole, missed: [] };

  const [named, examples] = cutAt(body, /,? (?:like|such as) /i);
  const members = membersIn(named, directive.mood);
  const meanings = members.map((alternatives) => alternatives.map(understand).find(Boolean));
  const drafts = meanings.flatMap((each) => each ?? []);
  const missed = members.flatMap(([action], i) =>
    meanings[i] || !action ? [] : `${action.verb ?? ""} ${action.object}`.trim(),
  );
  return {
    drafts: examples && QUALIFIER.test(` ${examples.replace(/`[^`]*`|"[^"]*"/g, "")}`) ? [] : drafts,
    missed,
  };
}

function actionOf(phrase: string): Action {
  const [verb, object] = verbAndRest(phrase);
  return { verb, object: object.trim() };
}

/** For each member of a list, its readings, the likeliest first. Members share a verb before them, and an object or a qualifier after them. */
function membersIn(body: string, mood: Directive["mood"]): Action[][] {
  const slashed = body.replace(
    /(?<=^| )([a-z-]+)\/([a-z-]+)(?:\/([a-z-]+))?(?= |$)/gi,
    (_, ...names: unknown[]) =>
      names
        .slice(0, 3)
        .filter((name) => typeof name === "string")
        .join(" or "),
  );
  const phrases = splitAt(slashed, /,? (?:or|nor|and) (?=\w)|, (?=\w)/).reduce<string[]>((all, part) => {
    // A part that has no verb continues the phrase before it.
    const last = all.at(-1);
    return last === undefined || (verbAndRest(part)[0] && !/ (?:in|to|from) /.test(last))
      ? [...all, part]
      : [...all.slice(0, -1), `${last}, ${part}`];
  }, []);
  // "Never commit and push" forbids neither alone.
  if (mood === "forbid" && /^\w+ and \w+\b/.test(body) && verbAndRest(body)[0]) return [];

  const parts = phrases.map((phrase) => {
    const { verb, object } = actionOf(phrase);
    const [head, tail] = cutAt(` ${object}`, QUALIFIER);
    // In "files in `a` or `b`", the list is the qualifier's.
    return { verb, object, heads: membersOf(head), tail: tail ? ` ${tail}` : "" };
  });
  const last = parts.at(-1);
  const members = parts.flatMap(({ verb, object, heads, tail }): Action[][] => {
    const shared = tail || (last?.tail ?? "");
    if (object === "" && last && last.object !== "") {
      const inherited = (last.heads.length > 0 ? last.heads : [""]).map((head) => ({
        verb,
        object: `${head}${shared}`.trim(),
      }));
      // In "commit or open a pull request", the object is the last verb's alone.
      const standsAlone = /^(?:an? |any |new )*(?:PRs?|pull requests?|branch(?:es)?|tags?|releases?)$/i.test(
        last.heads.join(),
      );
      return standsAlone ? [[{ verb, object: shared.trim() }]] : inherited.map((action) => [action]);
    }
    const [, preposition, list] = /^ (in|under|inside|to) (.*`.*)$/.exec(tail) ?? [];
    if (list && heads.length <= 1 && membersOf(list).length > 1) {
      const [places, rest] = cutAt(list, QUALIFIER);
      return membersOf(places).map((place) => [
        { verb, object: `${heads.join()} ${preposition ?? ""} ${place} ${rest ?? ""}`.trim() },
      ]);
    }
    return (heads.length > 0 ? heads : [""]).map((head) => [{ verb, object: `${head}${shared}`.trim() }]);
  });
  return members.length > MOST_MEMBERS ? [] : members;
}
