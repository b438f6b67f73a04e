import { relative } from "pathe";
import { parseArguments, subcommandStarts } from "./arguments";
import { gitCommandOf } from "./git";
import { type Invocation, type Program, programOf } from "./invocation";
import { isWithin, pathOfWord, type Places } from "./paths";

export const listOf = (value: string | readonly string[] | undefined): readonly string[] =>
  [value ?? []].flat();

/** `*` matches any text, slashes included. `\*` matches a star. */
export function matchesGlob(glob: string, text: string): boolean {
  const [first = "", ...rest] = glob.split(/(?<!\\)\*/).map((part) => part.replaceAll("\\*", "*"));
  const last = rest.pop();
  if (last === undefined || !text.startsWith(first)) return last === undefined && text === first;
  let at = first.length;
  for (const part of rest) {
    const found = text.indexOf(part, at);
    if (found === -1) return false;
    at = found + part.length;
  }
  return text.slice(at).endsWith(last);
}

/** Folders whose programs are known by their bare name. Any other relative path is the project's own program. */
const INSTALLED =
  /^(?:[\\/~$]|[A-Za-z]:)|(?:^|[\\/])(?:node_modules[\\/]\.bin|\.?venv[\\/](?:bin|Scripts)|vendor[\\/]bin)[\\/][^\\/]+$|^[^\\/]+$/;

/** Names for one thing in PowerShell and cmd.exe. */
const ALIASES = [
  ["rm", "remove-item", "ri", "del", "erase", "rd", "rmdir"],
  ["mv", "move-item", "mi", "move"],
  ["cp", "copy-item", "cpi", "copy"],
  ["cat", "get-content", "gc", "type"],
  ["curl", "wget", "invoke-webrequest", "iwr", "invoke-restmethod", "irm"],
];

const RM_FLAGS = [
  ["-r", "-R", "--recursive"],
  ["-f", "--force"],
];

/** Every name that a rule may use for the invocation's program. */
export function namesOf(invocation: Program): string[] {
  const [written = ""] = invocation.words;
  if (!INSTALLED.test(written)) return [written, written.replaceAll("\\", "/")];
  const program = programOf(invocation);
  const aliases =
    invocation.dialect === "posix" ? undefined : ALIASES.find((names) => names.includes(program));
  return [written, program, program.replace(/^(pip|python)[\d.]+$/, "$1"), ...(aliases ?? [])];
}

/** Whether an invocation is of a program and subcommand, with any of the given arguments. From its first flag on, the words of `runs` may come in any order. */
export function isRunOf(
  invocation: Invocation,
  runs: string,
  withAny: readonly string[],
  places: Places,
): boolean {
  const { words, dialect } = invocation;
  const fold = (text: string): string => (dialect === "posix" ? text : text.toLowerCase());
  const [program = "", ...rest] = runs.trim().split(/\s+/);
  if (!namesOf(invocation).some((name) => matchesGlob(fold(program), fold(name)))) return false;

  const firstFlag = rest.findIndex((word) => word.startsWith("-"));
  const subcommand = firstFlag === -1 ? rest : rest.slice(0, firstFlag);
  const required = rest.slice(subcommand.length);
  const starts = subcommand.length === 0 ? [1] : subcommandStarts(invocation);
  return starts.some((start) => {
    if (!subcommand.every((word, i) => matchesGlob(word, words[start + i] ?? ""))) return false;
    if (withAny.length === 0 && required.length === 0) return true;
    const spellings = argumentSpellings(invocation, words.slice(start + subcommand.length), places);
    // Only a cmdlet's parameters are the same in any letter case.
    const isCmdlet = dialect !== "posix" && /-|^(?:rm|ri|del|rd|rmdir)$/.test(programOf(invocation));
    const has = (glob: string): boolean =>
      spellings.some((arg) => matchesGlob(glob, arg) || (isCmdlet && matchesGlob(fold(glob), fold(arg))));
    const hasLetters = (flag: string): boolean =>
      /^-[A-Za-z]+$/.test(flag) && Array.from(flag.slice(1)).every((letter) => has(`-${letter}`));
    return (
      required.every((word) => has(word) || hasLetters(word)) && (withAny.length === 0 || withAny.some(has))
    );
  });
}

/** Whether a program is a run of a command as a person writes it, such as `npm test` or `tsc --noEmit`. It may have more arguments. */
export function isRunOfCommand(program: Program, command: string): boolean {
  const [name = "", ...wanted] = command.trim().split(/\s+/);
  const bare = (path: string): string => path.replace(/^\.[\\/]/, "");
  // A script is the same whether it is run directly or handed to its interpreter.
  if (
    /^(?:(?:ba|z)?sh|python[\d.]*|node|ruby|pwsh)$/.test(programOf(program)) &&
    bare(program.words[1] ?? "") === bare(name)
  )
    return isRunOfCommand({ ...program, words: program.words.slice(1) }, command);
  if (!namesOf(program).some((each) => matchesGlob(bare(name), bare(each)))) return false;

  const isFlag = (word: string): boolean => word.startsWith("-");
  const operandsIn = (words: readonly string[]): string[] => {
    const operands = words.filter((word) => !isFlag(word));
    if (!/^(?:npm|pnpm|yarn|bun|mise)$/.test(name)) return operands;
    // `npm test`, `npm t` and `npm run test` are one command.
    return operands
      .slice(/^run(?:-script)?$/.test(operands[0] ?? "") ? 1 : 0)
      .map((word) => (word === "t" ? "test" : word));
  };
  const hasOperands = [1, ...subcommandStarts(program)].some((start) => {
    const operands = operandsIn(program.words.slice(start));
    return operandsIn(wanted).every((glob, i) => matchesGlob(glob, operands[i] ?? ""));
  });
  return (
    hasOperands &&
    wanted.filter(isFlag).every((glob) => program.words.some((word) => matchesGlob(glob, word)))
  );
}

/** Each argument in all the forms that mean the same: a flag's short and long form, and a path from the project's root. */
function argumentSpellings(invocation: Invocation, args: readonly string[], places: Places): string[] {
  const { flags, operands } = parseArguments(args);
  const [root = places.cwd] = places.projects;
  const fromRoot = operands.flatMap((word) => {
    const path = pathOfWord(word, invocation, places);
    return path !== undefined && isWithin(root, path) ? relative(root, path) || "." : [];
  });
  // After `--`, nothing is a flag.
  const plain = operands.filter((word) => word === "-" || !word.startsWith("-"));
  const git = gitCommandOf(invocation);
  const ofFlags = git ? [...git.flags, ...git.globalOptions] : flags;
  const synonyms =
    programOf(invocation) === "rm"
      ? RM_FLAGS.filter((same) => same.some((flag) => flags.includes(flag)))
      : [];
  return [...ofFlags, ...synonyms.flat(), ...plain, ...fromRoot.filter((path) => !path.startsWith("-"))];
}
