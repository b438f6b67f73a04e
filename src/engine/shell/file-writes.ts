import { basename } from "pathe";
import { parseArguments, valuesOf } from "./arguments";
import { gitCommandOf } from "./git";
import { type Invocation, programOf } from "./invocation";
import { namesOf } from "./match";
import { pathOfWord, type Places } from "./paths";

/** What a program does to one file or folder. `edit` changes it in place, in a way that is not known. */
export interface FileWrite {
  readonly path: string;
  readonly how: "replace" | "append" | "edit" | "delete";
  /** What is written, where the line spells it out. */
  readonly content?: string;
}

/** The files that a program would create, change or delete, by their absolute paths. Those that cannot be told are left out. */
export function fileWritesOf(invocation: Invocation, places: Places): FileWrite[] {
  const { overwrites, appends, output: content } = invocation;
  const written = [
    ...each(overwrites, "replace", content),
    ...each(appends, "append", content),
    ...byOperands(invocation),
  ];
  return written.flatMap((write) => {
    const path = pathOfWord(write.path, invocation, places);
    return path === undefined || /^\/dev\/|\/nul$/i.test(path) ? [] : { ...write, path };
  });
}

/** The files that a program such as `cat` prints. */
export function fileReadsOf(invocation: Invocation, places: Places): string[] {
  if (!namesOf(invocation).some((name) => /^(?:cat|bat|head|tail|less|more|nl|sed)$/.test(name))) return [];
  const { operands } = parseArguments(invocation.words.slice(1), /^-[nc]$/);
  return operands.flatMap((word) => pathOfWord(word, invocation, places) ?? []);
}

const each = (paths: readonly string[], how: FileWrite["how"], content?: string): FileWrite[] =>
  paths.map((path) => ({ path, how, content }));

/** The name of every program that writes to its operands holds one of these. A route skips a line that has none, and no `>`. */
export const WRITER_WORDS = (
  "rm unlink shred trash rimraf touch truncate patch tee sed perl awk dd curl wget cp mv ln install rsync git " +
  "-content out-file new-item py node bun ruby"
).split(" ");

const VALUED: Readonly<Record<string, RegExp>> = {
  sed: /^(?:-[ef]|--(?:expression|file))$/,
  perl: /^-[eEM]$/,
  awk: /^-[ifvF]$/,
  truncate: /^-[sr]$/,
  touch: /^-[drt]$/,
  install: /^-[mogt]$/,
  cp: /^-t$/,
  mv: /^-t$/,
  rsync: /^(?:-e|--(?:exclude|include))$/,
};

function byOperands(invocation: Invocation): FileWrite[] {
  const { input, dialect } = invocation;
  const program =
    namesOf(invocation).find((name) => /^(?:rm|mv|cp)$/.test(name)) ??
    programOf(invocation).replace(/^g(?=sed|awk)/, "");
  if (!WRITER_WORDS.some((word) => program.includes(word))) return [];
  const args = invocation.words.slice(1);
  const parsed = parseArguments(args, Object.hasOwn(VALUED, program) ? VALUED[program] : undefined);
  const operands = parsed.operands.filter(
    (word) => word !== "" && !(dialect === "cmd" && /^\/\w$/.test(word)),
  );
  const has = (flag: RegExp): boolean => parsed.flags.some((each) => flag.test(each));
  /** The first operand is the script, unless a flag gave that. */
  const filesOfScript = (flag: RegExp): string[] => operands.slice(has(flag) ? 0 : 1);

  switch (program) {
    case "rm":
    case "rmdir":
    case "unlink":
    case "shred":
    case "trash":
    case "rimraf":
      return each(operands, "delete");
    case "touch":
    case "truncate":
    case "patch":
      return each(operands, "edit");
    case "tee":
      return each(operands, has(/^(?:-a|--append)$/i) ? "append" : "replace", input);
    case "sed":
      return has(/^-[a-zA-Z]*i|^--in-place/)
        ? each(filesOfScript(/^(?:-[ef]|--expression|--file)$/), "edit")
        : [];
    case "perl":
      return has(/^-[pnl0-9]*i/) ? each(filesOfScript(/^-[eE]$/), "edit") : byScript(args, input);
    case "awk":
      return args.includes("inplace") ? each(filesOfScript(/^-f$/), "edit") : [];
    case "dd":
      return each(
        args.flatMap((arg) => (arg.startsWith("of=") ? arg.slice(3) : [])),
        "replace",
      );
    case "curl":
      return each(valuesOf(["[fLS]*o", "output"], args), "replace");
    case "wget":
      return each(
        valuesOf(["O", "output-document"], args).filter((path) => path !== "-"),
        "replace",
      );
    case "cp":
    case "mv":
    case "ln":
    case "install":
    case "rsync":
      return copied(
        [...operands, ...valuesOf(["t", "target-directory"], args).map((folder) => `${folder}/`)],
        program === "mv",
      );
    case "git":
      return byGit(invocation);
    case "set-content":
    case "add-content":
    case "out-file":
    case "new-item":
      return byCmdlet(program, args, input);
    default:
      return /^(?:py|python[\d.]*|node|bun|ruby)$/.test(program) ? byScript(args, input) : [];
  }
}

function copied(operands: readonly string[], isMove: boolean): FileWrite[] {
  const [sources, target] = [operands.slice(0, -1), operands.at(-1)];
  if (target === undefined || sources.length === 0) return [];
  const isFolder = sources.length > 1 || /[\\/]$|(?:^|[\\/])\.\.?$/.test(target);
  const mayBeFolder = isFolder || !basename(target).includes(".");
  const inFolder = mayBeFolder ? sources.map((source) => `${target}/${basename(source)}`) : [];
  return [
    ...each(isMove ? sources : [], "delete"),
    ...each([...(isFolder ? [] : [target]), ...inFolder], "replace"),
  ];
}

function byGit(invocation: Invocation): FileWrite[] {
  const { subcommand, flags = [], operands = [], paths = [] } = gitCommandOf(invocation) ?? {};
  const has = (flag: string): boolean => flags.includes(flag);
  if (has("--dry-run") || has("--cached") || (has("--staged") && !has("--worktree"))) return [];
  if (subcommand === "rm") return each(operands, "delete");
  if (subcommand === "mv") return copied(operands, true);
  return each(subcommand === "restore" ? operands : subcommand === "checkout" ? paths : [], "edit");
}

function byCmdlet(program: string, args: readonly string[], input: string | undefined): FileWrite[] {
  const named = (name: RegExp): string | undefined => args.find((_, i) => name.test(args[i - 1] ?? ""));
  const isValue = (i: number): boolean => /^-(?!append|force|nonewline)/i.test(args[i - 1] ?? "");
  const positional = args.filter((arg, i) => !/^-\w+$/.test(arg) && !isValue(i));
  const path = named(/^-(?:literal|file)?path$/i) ?? positional.shift();
  const appends = program === "add-content" || args.some((arg) => /^-append$/i.test(arg));
  return each(
    path ? [path] : [],
    appends ? "append" : "replace",
    named(/^-value$/i) ?? positional[0] ?? input,
  );
}

const SCRIPT_WRITE =
  /\bopen\(\s*(?<opened>[^,()]+),\s*(?:mode=)?["'][wax]|\b(?:(?:write|append)File(?:Sync)?|File\.write)\(\s*(?<given>[^,()]+),|(?:Path\((?<made>[^()]+)\)|\b(?<held>\w+))\.write_(?:text|bytes)\(/g;

/** The files that a script in the line opens for writing, by a name that it spells out. */
function byScript(args: readonly string[], input = ""): FileWrite[] {
  const script = `${args.join("\n")}\n${input}`;
  const literal = (code: string): string | undefined => /^["'`]([^"'`{]+)["'`]$/.exec(code.trim())?.[1];
  const variables = new Map(
    Array.from(
      script.matchAll(/\b(\w+) ?= ?(?:(?:pathlib\.)?Path\()?["']([^"'\n]+)["']/g),
      ([, name, value]) => [name, value],
    ),
  );
  const paths = [...script.matchAll(SCRIPT_WRITE)].flatMap(({ groups = {} }) => {
    const code = groups.opened ?? groups.given ?? groups.made ?? groups.held ?? "";
    return literal(code) ?? variables.get(code.trim()) ?? [];
  });
  return each(paths, "edit");
}
