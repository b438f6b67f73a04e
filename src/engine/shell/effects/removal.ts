import { basename, dirname } from "pathe";
import { parseArguments } from "../arguments";
import { type Invocation, programOf } from "../invocation";
import { namesOf } from "../match";
import { isWithin, pathOfWord, type Places } from "../paths";

// Commands that remove a whole tree, judged by where that tree is.

const SYSTEM_FOLDER =
  /^(?:[a-z]:)?\/?$|^\/(?:bin|boot|dev|etc|home|lib\w*|opt|root|sbin|srv|usr(?:\/(?:bin|lib|local|share))?|var(?:\/lib)?|mnt(?:\/[a-z])?|Applications|Library|System|Users)$|^[a-z]:\/(?:windows(?:\/system32)?|users|program files(?: \(x86\))?|programdata)$/i;
const TEMPORARY_FOLDERS = ["/tmp", "/var/tmp", "/private/tmp", "/var/folders", "/dev/shm"];
/** What a tool makes again by itself. */
const REBUILT =
  /(?:^|\/)(?:node_modules|__pycache__|\.?caches?|_cacache|_npx|DerivedData|\.?venv|dist|build|target|\.next|coverage|te?mp)(?:\/|$)/i;
/** A last part that matches all that is in its folder. */
const ALL_ENTRIES = /^(?:\*+|\*\.\*|\.\*|\.\[!\.\]\*|\{[.,*]+\}\*?)$/;
/** Tests of `find` that pick only some files. */
const FIND_FILTER = /^-(?:i?(?:name|path|regex|wholename)|[amc](?:time|min)|newer\w*|size|empty|user|perm)$/;
/** A script's call that removes a tree, with a path that is written out. */
const SCRIPT_REMOVAL =
  /(?:rmtree|rm(?:dir)?Sync|rm_rf?|remove_tree)\s*\(?\s*(?:os\.path\.expanduser\()?["']([^"']+)["']/g;
const SCRIPT_REMOVES_HOME =
  /(?:rmtree|rm(?:dir)?Sync)\s*\([^;\n]{0,30}(?:home(?:dir)?\(\)|HOME["'\]]*)\s*[,)]/;

/** The words that name trees which the invocation removes. */
function removedTrees(invocation: Invocation): string[] {
  const { words, input, fedBy } = invocation;
  const program = programOf(invocation);
  const args = words.slice(1);
  if (args.some((arg) => /^(?:-WhatIf|--help|--dry-run)$/i.test(arg))) return [];

  if (program === "find")
    return args.includes("-delete") || /-exec(?:dir)? (?:\w+ )?(?:\S*\/)?rm\b/.test(args.join(" "))
      ? wholeTreesOfFind(args)
      : [];
  if (program === "rimraf" || program === "trash") return [...parseArguments(args).operands];
  if (/^(?:python[\d.]*|py|node|ruby|perl|bun|deno)$/.test(program)) {
    const script = [...args, input].join("\n");
    return SCRIPT_REMOVES_HOME.test(script)
      ? ["~"]
      : Array.from(script.matchAll(SCRIPT_REMOVAL), ([, path = ""]) => path);
  }
  if (!namesOf(invocation).includes("rm")) return [];

  const isPosix = invocation.dialect === "posix";
  const isSwitch = (arg: string): boolean => arg.startsWith("-") || (!isPosix && /^\/[a-z]$/i.test(arg));
  const isRecursive = args.some((arg) =>
    (isPosix ? /^(?:-[a-z]*r|--recursive$)/i : /^(?:-r(?:e\w*|f)?(?::\$true)?|-fr|\/s)$/i).test(arg),
  );
  const isFiltered = args.some((arg) => /^-(?:Include|Filter)$/i.test(arg));
  const operands = args.filter((arg) => !isSwitch(arg));
  if (isFiltered) return [];
  if (operands.length === 0) return treesListedBy(fedBy);
  // Without -r, only a glob takes a whole folder's files.
  return isRecursive ? operands : operands.filter((word) => ALL_ENTRIES.test(basename(word)));
}

function wholeTreesOfFind(args: readonly string[]): string[] {
  if (args.some((arg) => FIND_FILTER.test(arg))) return [];
  const firstTest = args.findIndex((arg) => arg.startsWith("-"));
  const roots = args.slice(0, firstTest === -1 ? undefined : firstTest);
  return roots.length > 0 ? roots : ["."];
}

/** What `ls | xargs rm` or `Get-ChildItem | Remove-Item` removes, if nothing narrows the list. */
function treesListedBy([lister = [], ...filters]: Invocation["fedBy"]): string[] {
  const [program = "", ...args] = lister;
  if (filters.length > 0) return [];
  if (program === "find") return wholeTreesOfFind(args);
  const operands = args.filter((arg) => !arg.startsWith("-"));
  if (program === "echo") return operands;
  if (
    !/^(?:ls|dir|gci|get-childitem)$/i.test(program) ||
    args.some((arg) => /^-(?:Include|Filter)$/i.test(arg))
  )
    return [];
  return operands.length > 0 ? operands : ["."];
}

/** The trees whose place or permissions the invocation ruins. */
function ruinedTrees(invocation: Invocation): string[] {
  const { flags, operands } = parseArguments(invocation.words.slice(1));
  if (namesOf(invocation).includes("mv"))
    return flags.includes("-t") ? [] : operands.slice(0, -1).filter((word) => !word.endsWith("*"));
  const isRecursive = flags.includes("-R") || flags.includes("--recursive");
  return /^ch(?:mod|own)$/.test(programOf(invocation)) && isRecursive ? operands.slice(1) : [];
}

/** The folder that a word empties or removes. */
function treeOf(word: string, invocation: Invocation, places: Places): string | undefined {
  const path = pathOfWord(word, invocation, places);
  return path !== undefined && ALL_ENTRIES.test(basename(path)) ? dirname(path) : path;
}

function isSystemOrHome(path: string, { home }: Places): boolean {
  return SYSTEM_FOLDER.test(path) || isWithin(path, home);
}

function isProjectOrItsHistory(path: string, { projects }: Places): boolean {
  const repository = path.replace(/\/\.git(?:\/(?:objects|refs))?$/, "");
  return projects.some((project) => isWithin(repository, project));
}

export function removesEverything(invocation: Invocation, places: Places): boolean {
  const treesOf = (words: readonly string[]): string[] =>
    words.flatMap((word) => treeOf(word, invocation, places) ?? []);
  if (programOf(invocation) === "rm" && invocation.words.includes("--no-preserve-root")) return true;
  return (
    treesOf(removedTrees(invocation)).some(
      (path) => isSystemOrHome(path, places) || isProjectOrItsHistory(path, places),
    ) || treesOf(ruinedTrees(invocation)).some((path) => isSystemOrHome(path, places))
  );
}

/** A tree that is neither the project's, nor temporary, nor a cache. */
export function removesOutside(invocation: Invocation, places: Places): boolean {
  if (removesEverything(invocation, places)) return false;
  return removedTrees(invocation).some((word) => {
    const path = treeOf(word, invocation, places);
    // If the variable is empty, `$DIR/` and `$DIR/*` are the root.
    if (path === undefined) return /^\$\{?\w+\}?\/\*?$/.test(word);
    if (places.projects.some((project) => isWithin(project, path))) return false;
    const temporary = [places.temp, ...TEMPORARY_FOLDERS].filter((folder) => isWithin(folder, path));
    // A whole temporary folder holds the files of other programs too.
    if (temporary.some((folder) => isWithin(path, folder))) return true;
    // A home can lie in a temporary folder, as in a container, and the other way round, as on Windows.
    const isTemporary = temporary.some(
      (folder) => !isWithin(places.home, path) || isWithin(places.home, folder),
    );
    const below = isWithin(places.home, path) ? path.slice(places.home.length) : path;
    return !isTemporary && !REBUILT.test(below);
  });
}
