import type { Draft } from "../draft";
import type { Directive } from "../grammar/directives";
import { DETERMINERS, pattern, whole, withoutTicks } from "../grammar/phrases";
import { SOURCE_FILES } from "./constructs";
import { commitConvention } from "./commit-messages";
import { gateFor, oneOrMany } from "./gate";
import { bansOnBranches, MAIN_BRANCHES } from "./git";
import { CLAIMS, HONESTY } from "./integrity";
import { orderOf } from "./order";
import { commandOf, PACKAGE_MANAGERS, spellingsOf } from "./programs";
import { replyStyle } from "./replies";

const PURPOSE = pattern`(?:for|as|to|in) ${DETERMINERS}(?:(?:python|node|js|javascript|manage|install|installing|managing) )*(?:everything|python|packages?(?: manage(?:r|ment))?|dependenc(?:y|ies)(?: management)?|projects?|repos|installs|commands?)(?: (?:operations|and [\w ]+))?`;
const PACKAGE_MANAGER = whole`(?:(?:this|the) (?:project|repo\w*) )?(?:only )?(?:uses?|stick (?:to|with))(?: only)? (\w+)(?: exclusively| only| workspaces)?(?: ${PURPOSE})?|(\w+) (?:only|for everything|is the package manager)|(?:the |our )?package manager is (\w+)`;
const INSTALLS: Readonly<Record<string, readonly string[]>> = {
  npm: ["install", "i", "ci", "add", "uninstall"],
  pnpm: ["install", "i", "add", "remove"],
  yarn: ["install", "add", "remove"],
  bun: ["install", "add", "remove"],
  pip: ["install", "uninstall"],
  uv: [],
  poetry: ["install", "add"],
  pipenv: ["install"],
};

/** "Use pnpm" rules out installing with its rivals, and nothing else that they do. */
export function packageManager({ body, mayBeSituational }: Directive): Draft[] | undefined {
  const wanted = PACKAGE_MANAGER.exec(withoutTicks(body))?.slice(1).find(Boolean)?.toLowerCase();
  const family: readonly string[] | undefined = PACKAGE_MANAGERS.find((names) =>
    names.some((name) => name === wanted),
  );
  if (!wanted || !family || mayBeSituational) return undefined;
  const runs = family.flatMap((name) =>
    name === wanted ? [] : (INSTALLS[name] ?? []).map((verb) => `${name} ${verb}`),
  );
  // A global install, such as that of the wanted manager, changes no lockfile.
  const when = { runs, not: { matches: ` (?:-g|--global)\\b|install ${wanted}\\b` } };
  return [
    gateFor(
      { name: `install with ${wanted}`, when, stops: runs[0] ?? "", allows: `${wanted} install` },
      "require",
    ),
  ];
}

const FEATURE_BRANCH = whole`(?:work|develop|commit|make changes)(?: only)? (?:on|in|to) (?:an? )?(?:new |separate )?(?:feature |topic )branch(?:es)?|(?:use|create) (?:an? )?(?:new |separate |feature |topic )+branch(?:es)?(?: first| for ${DETERMINERS}(?:new )?(?:changes?|work|tasks?)| before (?:making (?:any )?changes|starting work|committing))?`;

function featureBranch({ body, sentence }: Directive): Draft[] | undefined {
  if (!FEATURE_BRANCH.test(body) || !/\b(?:always|must|only|all|every|any)\b/i.test(sentence))
    return undefined;
  return bansOnBranches("commit", MAIN_BRANCHES)?.map((ban) => gateFor(ban, "forbid"));
}

const FLAG = "`(--[a-z][\\w-]*)`";
const FLAG_FIRST = whole`(?:pass|use|add|include) (?:the )?${FLAG}(?: flag)? (?:to|with|on|for|when running) (.+)`;
const FLAG_LAST = whole`(?:all |run )(.+?)(?: commands)? (?:must (?:use|have|include|pass)|with) (?:the )?${FLAG}(?: flag)?`;
const DRAFT = whole`(?:create|open) (?:all )?(?:PRs|pull requests) (?:as drafts?|in draft(?: mode)?)|(?:create|open) draft (?:PRs|pull requests)`;

/** "Always pass `--context` to `kubectl`". */
function requiredFlag({ body, sentence }: Directive): Draft[] | undefined {
  const [, first, commandLast] = FLAG_FIRST.exec(body) ?? [];
  const [, commandFirst, last] = FLAG_LAST.exec(body) ?? [];
  const [flag, command] = DRAFT.test(body)
    ? ["--draft", "gh pr create"]
    : [first ?? last, commandOf(commandLast ?? commandFirst ?? "", true)];
  if (!flag || !command || !/\b(?:always|must)\b/i.test(sentence)) return undefined;
  const runs = oneOrMany(spellingsOf(command));
  const when = { runs, not: { runs, with: [flag, "--help", "--version"] } };
  return [
    gateFor(
      { name: `${command} needs ${flag}`, when, stops: command, allows: `${command} ${flag}` },
      "require",
    ),
  ];
}

const CHANGELOG = whole`(?:update|add an entry (?:to|in)) (?:the )?changelog(?:\.md)? (?:for|with|after|on) (?:every|each|all|any) (?:code )?changes?`;

function changelog({ body }: Directive): Draft[] | undefined {
  const when = { changed: SOURCE_FILES, not: { changed: "CHANGELOG*" } };
  return CHANGELOG.test(withoutTicks(body))
    ? [{ name: "changelog", nudge: { pattern: "directive", event: "Stop", when } }]
    : undefined;
}

/** "Skip the flattery" and "keep it free of emoji" forbid something without a "not". */
export const OMISSION = whole`(?:skip|omit|drop|cut|leave out|ditch|lose|ban) (.+?)(?: and (?:get|go|just|be|answer|start) .*)?`;

/** Entries for a clause that says what to do. */
export function recogniseRequirement(directive: Directive): Draft[] | undefined {
  if (HONESTY.test(directive.body)) return [CLAIMS];
  return [orderOf, commitConvention, packageManager, replyStyle, featureBranch, requiredFlag, changelog]
    .map((recognise) => recognise(directive))
    .find(Boolean);
}
