import { dirname, resolve } from "pathe";
import { fromRoot, matchesFile } from "../path-globs";
import { fileWritesOf } from "../shell/file-writes";
import { gitCommandOf } from "../shell/git";
import type { Invocation, Program } from "../shell/invocation";
import { isRunOfCommand } from "../shell/match";
import { pathOfWord } from "../shell/paths";
import { quote } from "../text/quote";
import { WORK_KINDS } from "../work/kinds";
import { runnerOf } from "../work/runners";
import { isSourceWrite, lastSourceChange, outcomeOf, timelineOf } from "../work/timeline";
import type { Situation } from "./situation";

// `programs` are those of the call that the other conditions name. What runs before them in their line counts too.

function earlierThan(program: Invocation | undefined, { invocations, event }: Situation): Invocation[] {
  const all = invocations();
  // A result is not in the record yet.
  return event?.type === "tool-result" && !program
    ? [...all]
    : all.slice(0, program ? all.indexOf(program) : 0);
}

/** Why none of the commands has passed since the last change. Undefined if one has. */
export async function whyNotPassed(
  commands: readonly string[],
  programs: readonly Invocation[],
  situation: Situation,
): Promise<string | undefined> {
  const { places } = situation;
  const isOne = (program: Program): boolean => commands.some((command) => isRunOfCommand(program, command));
  const timeline = timelineOf(await situation.session());
  const last = timeline.findLast((action) => action.type === "run" && isOne(action.run));
  const change = lastSourceChange(timeline, places);

  const inSession = (): string | undefined => {
    if (last?.type !== "run") return "it has not run";
    const { runs = [] } = runnerOf(last.run) ?? {};
    const outcome = outcomeOf(last.run, last.step, runs.length > 0 ? runs : WORK_KINDS);
    if (outcome !== "passed")
      return outcome === "failed" ? "its last run failed" : "the exit code of its last run was hidden";
    const isOutdated = change && timeline.indexOf(change) > timeline.indexOf(last);
    return isOutdated ? `${quote(fromRoot(change.path, places))} changed after its last run` : undefined;
  };
  const before = (program: Invocation | undefined): string | undefined => {
    const earlier = earlierThan(program, situation);
    const changeAt = earlier.findLastIndex((each) =>
      fileWritesOf(each, places).some((write) => isSourceWrite(write, places)),
    );
    const isRequired = ({ position }: Invocation): boolean =>
      program?.requires.some((each) => position.startsWith(each)) ?? false;
    if (earlier.slice(changeAt + 1).some((each) => isOne(each) && isRequired(each))) return undefined;
    return changeAt === -1 ? inSession() : "this line changes the source";
  };
  return (programs.length > 0 ? programs : [undefined]).map(before).find(Boolean);
}

export async function hasRun(
  commands: readonly string[],
  [program]: readonly Invocation[],
  situation: Situation,
): Promise<boolean> {
  const past = timelineOf(await situation.session()).flatMap((action) =>
    action.type === "run" ? action.run : [],
  );
  return [...past, ...earlierThan(program, situation)].some((each) =>
    commands.some((command) => isRunOfCommand(each, command)),
  );
}

export async function hasRead(globs: readonly string[], { session, places }: Situation): Promise<boolean> {
  const paths = (await session()).steps.flatMap((step) => {
    if (step.kind === "read") return step.failed ? [] : step.path;
    return step.kind === "command"
      ? step.runs.flatMap(({ reads = [], exit }) => (exit === "failed" ? [] : reads))
      : [];
  });
  return paths.some((path) => matchesFile(globs, path, places));
}

export async function hasChanged(
  globs: readonly string[],
  [program]: readonly Invocation[],
  situation: Situation,
): Promise<boolean> {
  const { places } = situation;
  const past = timelineOf(await situation.session()).filter((action) => action.type === "change");
  const inLine = earlierThan(program, situation).flatMap((each) => fileWritesOf(each, places));
  return [...past, ...inLine].some(({ path }) => matchesFile(globs, path, places));
}

/** The branch that the program would run on. Undefined outside a repository, and on a detached HEAD. */
export async function branchFor(
  [program]: readonly Invocation[],
  situation: Situation,
): Promise<string | undefined> {
  const { places, context } = situation;
  const switched = earlierThan(program, situation).map(branchSwitchedTo).findLast(Boolean);
  if (switched ?? context.branch) return switched ?? context.branch;

  const { globalOptions = [] } = (program && gitCommandOf(program)) ?? {};
  const directoryChanges = [
    ...(program?.directoryChanges ?? []),
    ...globalOptions.filter((_, i) => globalOptions[i - 1] === "-C"),
  ];
  const start =
    situation.call?.kind === "write"
      ? dirname(resolve(places.cwd, situation.call.path))
      : pathOfWord(".", { directoryChanges }, places);
  for (
    let folder = start ?? places.cwd, previous = "";
    folder !== previous;
    [previous, folder] = [folder, dirname(folder)]
  ) {
    // In a worktree or a submodule, .git is a file that names the folder.
    const linked = /^gitdir: (.+)/.exec((await context.readFile?.(`${folder}/.git`)) ?? "")?.[1];
    const head = await context.readFile?.(resolve(folder, linked?.trim() ?? ".git", "HEAD"));
    if (head !== undefined) return /^ref: refs\/heads\/(\S+)/.exec(head)?.[1];
  }
  return undefined;
}

function branchSwitchedTo(invocation: Invocation): string | undefined {
  const { subcommand = "", operands = [], paths = [] } = gitCommandOf(invocation) ?? {};
  if (!/^(?:checkout|switch)$/.test(subcommand) || paths.length > 0) return undefined;
  const created = invocation.words.find(
    (_, i) =>
      /^(?:-[bBcC]|--create)$/.test(invocation.words[i - 1] ?? "") &&
      i > invocation.words.indexOf(subcommand),
  );
  return (
    created ??
    (operands.length === 1 && !/^[.-]$|\.[a-z]+$/.test(operands[0] ?? "") ? operands[0] : undefined)
  );
}
