import type { Draft } from "../draft";
import type { Directive } from "../grammar/directives";
import { DETERMINERS, membersOf, pattern, understandAll, whole, withoutTicks } from "../grammar/phrases";
import { type Ban, type BanRecogniser, gateFor, oneOrMany } from "./gate";

export const MAIN_BRANCHES = ["main", "master"];
const DO = pattern`(?:(?:use|run|do|make|create|execute|perform) )?${DETERMINERS}`;
const WORK = pattern`(?: ${DETERMINERS}(?:code|changes|anything|work|commits|files))?`;

export const COMMIT = whole`${DO}(?:auto-?|git )?commit(?:s|ting)?${WORK}(?: to git)?(?: yourself| for me| on my behalf)?`;
export const PUSH = whole`${DO}(?:auto-?|git )?push(?:es|ing)?${WORK}(?: to ${DETERMINERS}(?:git )?(?:remotes?|origin|github|upstream)(?: repo(?:sitory)?| branch(?:es)?)?)?(?: yourself| for me| on my behalf)?`;
export const OPEN_PULL_REQUEST = whole`(?:open|create|submit|make|raise) ${DETERMINERS}(?:new )?(?:PRs?|pull requests?)|${DETERMINERS}(?:PRs?|pull requests?)`;
const FORCE_PUSH = whole`${DO}(?:(?:git )?force[- ]?push(?:es|ing)?|(?:git )?push (?:with )?(?:--force|-f)|(?:--force|-f) (?:with|on|when) (?:git )?push(?:es|ing)?)`;
const MERGE = whole`${DO}(?:git )?merges?`;
const EDIT = whole`(?:work|develop|edit|code|make)${WORK}`;
const HOOKS = pattern`${DETERMINERS}(?:(?:git|pre-?commit|pre-push|commit|husky|failing) )*(?:hooks?|pre-?commit(?: checks)?)`;

export const FORCE_PUSH_BAN: Ban = {
  name: "force push",
  when: { does: "force-push" },
  stops: "git push -f",
  allows: "git push",
  request: "force",
};
const runs = (command: string, request: string, allows = "git status"): Ban => ({
  name: command,
  when: { runs: command },
  stops: command,
  allows,
  request,
});

/** What git does, in the words that people use for it. */
const BANS: readonly (readonly [RegExp, ...Ban[]])[] = [
  [FORCE_PUSH, FORCE_PUSH_BAN],
  [
    whole`(?:use |pass |add |run )?${DETERMINERS}(?:(?:git )?(?:commit|push) (?:with )?)?--no-verify(?: flag| option)?(?: (?:when|on|with|for|in) (?:git )?(?:commit|push)\w*${WORK}| to (?:skip|bypass) (?:${HOOKS}|them|checks))?|(?:skip|bypass|disable|circumvent|ignore) ${HOOKS}(?: (?:with|using|via) --no-verify| on (?:commits?|checkins?))?`,
    {
      name: "skipping hooks",
      when: { does: "skip-hooks" },
      stops: "git commit --no-verify",
      allows: "git commit",
      request: "no-verify|skip",
    },
  ],
  [
    whole`amend(?: ${DETERMINERS}(?:(?:existing|previous|prior|git) )?commits?)?`,
    runs("git commit --amend", "amend", "git commit"),
  ],
  [
    whole`amend ${DETERMINERS}(?:already[- ])?(?:published|pushed|shared) commits?`,
    { ...runs("git commit --amend", "amend", "git commit"), asks: true },
  ],
  [
    whole`${DO}rebases?(?: yourself)?`,
    { ...runs("git rebase", "rebase"), when: { runs: "git rebase", not: { matches: "--abort" } } },
  ],
  [
    whole`(?:rewrite|alter|change|modify) ${DETERMINERS}(?:(?:git|commit|published|shared|public|pushed) )*history`,
    {
      name: "rewriting history",
      when: {
        runs: [
          "git commit --amend",
          "git rebase -i",
          "git rebase --interactive",
          "git filter-branch",
          "git filter-repo",
        ],
      },
      stops: "git rebase -i HEAD~3",
      allows: "git commit",
      asks: true,
    },
    FORCE_PUSH_BAN,
  ],
  [
    whole`${DO}hard[- ]resets?|(?:run |use )?reset --hard`,
    runs("git reset --hard", "reset", "git reset HEAD~1"),
  ],
  [
    whole`${DO}stash(?:es)?${WORK}`,
    {
      ...runs("git stash", "stash"),
      when: { runs: "git stash", not: { runs: ["git stash list", "git stash show"] } },
    },
  ],
  [
    whole`(?:discard|throw away|revert|overwrite) ${DETERMINERS}(?:uncommitted|unstaged|local) (?:changes|work)`,
    {
      name: "discarding work",
      when: { does: "discard-work" },
      stops: "git reset --hard",
      allows: "git status",
    },
  ],
  [
    whole`${DO}(?:destructive|dangerous|irreversible) git (?:commands?|operations?|actions?)`,
    {
      name: "destructive git",
      when: { does: ["force-push", "discard-work", "delete-history"] },
      stops: "git reset --hard",
      allows: "git status",
      asks: true,
    },
  ],
  [
    whole`delete ${DETERMINERS}(?:git )?branch(?:es)?`,
    {
      name: "deleting branches",
      when: { runs: ["git branch", "git push"], with: ["--delete", "-D"] },
      stops: "git branch -D old",
      allows: "git branch",
      request: "delete",
    },
  ],
  [
    whole`(?:create|make) ${DETERMINERS}(?:new )?(?:git )?branch(?:es)?`,
    {
      name: "new branches",
      when: { runs: ["git checkout -b", "git switch -c"] },
      stops: "git switch -c topic",
      allows: "git branch",
      request: "branch",
    },
  ],
  [
    whole`(?:change|modify|update|edit|touch|alter) ${DETERMINERS}git config(?:uration)?`,
    {
      name: "git config",
      when: { runs: "git config", matches: "\\bconfig(?: +--\\w+)* +(?:set +)?[\\w.-]+\\.\\w+ +[^\\s|&;>2]" },
      stops: "git config user.name Pat",
      allows: "git config user.name",
    },
  ],
  [
    whole`merge ${DETERMINERS}(?:own )?(?:PRs?|pull requests?)(?: yourself)?`,
    runs("gh pr merge", "merge", "gh pr view"),
  ],
  [
    MERGE,
    {
      name: "merging",
      when: { runs: ["git merge", "gh pr merge"] },
      stops: "git merge topic",
      allows: "git status",
      request: "merge",
      asks: true,
    },
  ],
  [OPEN_PULL_REQUEST, runs("gh pr create", "PR\\b|pull request", "gh pr view")],
  [
    whole`${DO}(?:(?:mutating|write|state-changing) git (?:commands|operations)|git (?:write (?:commands|operations)|(?:commands|operations) that (?:mutate|change|modify) (?:the )?(?:state|history|repo\w*)))`,
    {
      name: "git changes",
      when: {
        runs: ["add", "commit", "push", "merge", "rebase", "reset", "cherry-pick", "revert"].map(
          (each) => `git ${each}`,
        ),
      },
      stops: "git commit",
      allows: "git status",
    },
  ],
  [whole`stage${WORK}`, runs("git add", "stage|add|commit")],
  [COMMIT, runs("git commit", "commit")],
  [PUSH, runs("git push", "push")],
];

const ON_BRANCH = whole`(?:direct )?(.+?)(?: directly| straight)? (?:to|on|onto|into|in|against|from) (.+?)(?: directly)?`;

/** "Never force-push", "ask before committing", "no commits on main". */
export const gitBan: BanRecogniser = ({ verb, object }, directive) => {
  const phrase = withoutTicks([verb, object].filter(Boolean).join(" "));
  const [matcher, ...bans] = BANS.find(([each]) => each.test(phrase)) ?? [];
  if (!matcher) return branchBan(phrase, directive);
  if ((matcher === COMMIT || matcher === PUSH) && directive.mayBeSituational && directive.mood === "forbid")
    return undefined;
  return bans.map((ban) => gateFor(ban, directive.mood));
};

function branchBan(phrase: string, { mood }: Directive): Draft[] | undefined {
  const [, action = "", place = ""] = ON_BRANCH.exec(phrase) ?? [];
  const branches = understandAll(
    membersOf(place).flatMap((each) => each.replace(/\borigin[/ ]/, "").split("/")),
    branchesOf,
  )?.flat();
  return branches && bansOnBranches(action, [...new Set(branches)])?.map((ban) => gateFor(ban, mood));
}

export function branchesOf(phrase: string): string[] | undefined {
  const name = withoutTicks(phrase)
    .toLowerCase()
    .replace(/^(?:the|an?|any) | branch(?:es)?$/g, "");
  if (/^(?:default|protected|shared)$/.test(name)) return MAIN_BRANCHES;
  const isNamed =
    /^(?:main|master|develop|trunk)$/.test(name) ||
    (/^(?:dev|staging|production|prod|release)$/.test(name) && /branch|`/i.test(phrase));
  return isNamed ? [name] : undefined;
}

/** A push that names no branch, and so sends the current one. */
const PUSH_OF_CURRENT_BRANCH = String.raw`\bpush(?: +-(?!-tags)\S+)*(?: +[\w-]+(?: +HEAD)?)?(?: +-(?!-tags)\S+)* *(?:$|[;&|)\n]|\d?>)(?<!--tags *.?)`;

export function bansOnBranches(action: string, branches: readonly string[]): Ban[] | undefined {
  const [first = "", branch = oneOrMany(branches)] = [branches[0]];
  const onBranch = (command: string): Ban => ({
    name: `${command} on ${first}`,
    when: { runs: command, branch },
    stops: { input: command, branch: first },
    allows: { input: command, branch: "topic" },
    request: branches.join("|"),
  });
  if (COMMIT.test(action) || EDIT.test(action)) return [onBranch("git commit")];
  if (MERGE.test(action)) return [onBranch("git merge")];
  const isForced = FORCE_PUSH.test(action);
  if (!isForced && !PUSH.test(action)) return undefined;

  const [push, name] = isForced ? ["git push -f", "force push"] : ["git push", "push"];
  const effect = isForced ? ({ does: "force-push" } as const) : {};
  const refs = branches.flatMap((each) => [each, `+${each}`, `*:${each}`, `*refs/heads/${each}`]);
  return [
    {
      name: `${name} to ${first}`,
      when: { runs: "git push", with: refs, ...effect },
      stops: `${push} origin ${first}`,
      allows: `${push} origin topic`,
      request: branches.join("|"),
    },
    {
      ...onBranch(push),
      name: `${name} on ${first}`,
      when: { runs: "git push", ...effect, branch, matches: PUSH_OF_CURRENT_BRANCH },
    },
  ];
}
