import { type Arguments, parseArguments, subcommandStarts } from "./arguments";
import { type Program, programOf } from "./invocation";

/** A call of git, with each flag in its long form too. */
export interface GitCommand extends Arguments {
  readonly subcommand: string;
  /** The words before the subcommand. */
  readonly globalOptions: readonly string[];
}

const FORCE = { "-f": "--force" };
const DRY_RUN = { "-n": "--dry-run" };

/** For each subcommand, the short flags that matter, with their long forms. */
const LONG_FORMS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  commit: { "-n": "--no-verify", "-a": "--all" },
  push: { ...FORCE, ...DRY_RUN, "-d": "--delete" },
  clean: { ...FORCE, ...DRY_RUN },
  add: { ...FORCE, ...DRY_RUN, "-A": "--all" },
  rm: { ...FORCE, ...DRY_RUN },
  checkout: { ...FORCE, "-p": "--patch" },
  switch: FORCE,
  worktree: FORCE,
  branch: { ...FORCE, "-d": "--delete" },
  restore: { "-S": "--staged", "-W": "--worktree", "-p": "--patch" },
};

const VALUED: Readonly<Record<string, RegExp>> = {
  commit: /^(?:-[mFCct]|--(?:message|file|author|date|trailer|fixup|squash))$/,
  merge: /^(?:-[mFsX]|--message)$/,
  push: /^(?:-o|--push-option|--repo)$/,
  clean: /^(?:-e|--exclude)$/,
  restore: /^(?:-s|--source|--conflict)$/,
  checkout: /^(?:-[bB]|--(?:orphan|conflict))$/,
  switch: /^(?:-[cC]|--(?:create|force-create|orphan|conflict))$/,
};

/** git takes any unambiguous start of a long flag. */
const ABBREVIATIONS: readonly (readonly [RegExp, string])[] = [
  [/^--no-verif?$/, "--no-verify"],
  [/^--har?$/, "--hard"],
  [/^--forc$/, "--force"],
  [/^--dry/, "--dry-run"],
  [/^--discard/, "--discard-changes"],
];

export function gitCommandOf(invocation: Program): GitCommand | undefined {
  if (programOf(invocation) !== "git") return undefined;
  const { words } = invocation;
  const [start = words.length] = subcommandStarts(invocation);
  const subcommand = words[start] ?? "";
  const isKnown = (table: object): boolean => Object.hasOwn(table, subcommand);
  const parsed = parseArguments(words.slice(start + 1), isKnown(VALUED) ? VALUED[subcommand] : undefined);

  const pairs = Object.entries((isKnown(LONG_FORMS) ? LONG_FORMS[subcommand] : undefined) ?? {});
  const flags = parsed.flags.flatMap((flag) => [
    flag,
    ...pairs.filter((pair) => pair.includes(flag)).flat(),
    ...ABBREVIATIONS.filter(([start]) => start.test(flag)).map(([, whole]) => whole),
  ]);
  return { ...parsed, flags, subcommand, globalOptions: words.slice(1, start) };
}
