import type { Draft } from "../draft";
import { type Action, actionOf, actionsIn, QUALIFIER } from "../grammar/actions";
import type { Directive } from "../grammar/directives";
import { cutAt, membersOf, whole, withoutDeterminers } from "../grammar/phrases";
import { codeBan } from "./code";
import { commandBan } from "./commands";
import { messageBan } from "./commit-messages";
import { fileBan } from "./files";
import type { BanRecogniser } from "./gate";
import { gitBan } from "./git";
import { honestyBan, secretBan } from "./integrity";
import { operationBan } from "./operations";
import { orderFromBan } from "./order";
import { proseBan } from "./prose";
import { lengthBan } from "./replies";

const RECOGNISERS = [
  secretBan,
  gitBan,
  operationBan,
  commandBan,
  fileBan,
  codeBan,
  proseBan,
  lengthBan,
  messageBan,
];
const MOST_MEMBERS = 40;

/** What was made of a clause, and the parts of it that were not understood. */
export interface Recognition {
  readonly drafts: readonly Draft[];
  readonly missed: readonly string[];
}

/** Entries for a clause that forbids something, or wants to be asked first. */
export function recogniseBan(
  directive: Directive,
  recognisers: readonly BanRecogniser[] = RECOGNISERS,
): Recognition {
  const { body, mood } = directive;
  const understand = (action: Action): readonly Draft[] | undefined => {
    for (const recognise of recognisers) {
      const drafts = recognise(action, directive);
      if (drafts) return drafts;
    }
    return undefined;
  };
  const [named, examples] = cutAt(body, /,? (?:like|such as) /i);
  const listed = examplesOf(named, examples ?? directive.asides[0]).flatMap(
    (action) => understand(action) ?? [],
  );
  // In "no print statements", the first word only looks like a verb.
  const ofWhole =
    honestyBan(body) ?? orderFromBan(directive) ?? understand(actionOf(body)) ?? understand({ object: body });
  if (ofWhole) return { drafts: [...ofWhole, ...listed], missed: [] };

  const actions = actionsIn(named);
  // "Never commit and push" forbids neither alone.
  const isJoint = mood === "forbid" && actions[0]?.verb !== undefined && /^\S+ and \w/.test(named);
  const isNarrowed = examples !== undefined && QUALIFIER.test(` ${examples.replace(/`[^`]*`|"[^"]*"/g, "")}`);
  if (isJoint || isNarrowed || actions.length > MOST_MEMBERS) return { drafts: [], missed: [] };
  const [first, ...others] = actions;
  const shared = first && !understand(first) ? sharedWordOf(first, directive) : undefined;
  const meanings = [
    first ?? [],
    others.map((each) =>
      shared && each.verb === first?.verb ? { ...each, object: `${shared} ${each.object}` } : each,
    ),
  ]
    .flat()
    .map(understand);
  return {
    drafts: [...meanings.flatMap((each) => each ?? []), ...listed],
    missed: actions.flatMap(({ verb = "", object }, i) => (meanings[i] ? [] : `${verb} ${object}`.trim())),
  };
}

const ADJECTIVE = whole`\w+(?:ed|ive|ary|ous|al|ant|ent|less|ful|ic|able)|extra|new|long|large|fake|dead|bad|too|other|more|big|such|those`;

/** The first word of a list may reach all its members: "no needless tests or comments", "don't reword code or comments". */
function sharedWordOf({ verb, object }: Action, { sentence }: Directive): string | undefined {
  const [word = "", next, , fourth] = withoutDeterminers(object).split(" ");
  const isUnknownVerb =
    verb === undefined && /(?:\bnever|\bnot|n't),? $/i.test(sentence.slice(0, sentence.indexOf(word)));
  // After a long phrase, the list may belong to its last word.
  return !word.startsWith("`") &&
    (isUnknownVerb || fourth !== undefined || (next !== undefined && ADJECTIVE.test(word)))
    ? word
    : undefined;
}

const KIND_OF_THING = whole`(?:(?:run|use|execute|add|leave|commit)\w* )?(?:[\w/-]+ ){0,3}(?:commands?|directives|operations?|flags?|statements|suppressions?|comments|package managers?)`;

/** In "destructive commands such as `rm -rf`", each example is forbidden too. A plain `rm` or `git checkout` only sometimes is one. */
function examplesOf(kind: string, list = ""): Action[] {
  if (!KIND_OF_THING.test(kind) || QUALIFIER.test(` ${kind}`)) return [];
  const members = membersOf(list.replace(/^(?:e\.g\.,?|like|such as) /i, ""));
  return members.flatMap((object) =>
    /^`(?!(?:git \w+|rm|mv|cp|cd|git)`)[^`]+`$/.test(object) ? { verb: "use", object } : [],
  );
}
