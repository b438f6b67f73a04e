import type { ShellDialect } from "../events/tool";

/** One program that a shell line would run, with quotes removed and what can be known in advance filled in. */
export interface Invocation {
  readonly words: readonly string[];
  readonly dialect: ShellDialect;
  /** What it reads from a heredoc or a pipe. */
  readonly input?: string;
  /** What it prints, for `echo`, `printf` and `cat`. */
  readonly output?: string;
  /** The files that its output replaces. */
  readonly overwrites: readonly string[];
  /** The files that its output is added to. */
  readonly appends: readonly string[];
  /** Tells it from the others of its line. A wrapper shares it with its program, and an inner shell's programs start with it. */
  readonly position: string;
  /** The positions of those that must have succeeded for it to run, as in an `&&` chain. */
  readonly requires: readonly string[];
  /** The line succeeds only if it does. A pipe, `|| true` or a later command hides its exit code. */
  readonly setsExitCode: boolean;
  /** The programs whose output it gets, through a pipe or a substitution. */
  readonly fedBy: readonly (readonly string[])[];
  /** The targets of each `cd` before it, in order. */
  readonly directoryChanges: readonly string[];
  /** The environment variables that the line sets for it. */
  readonly variables: Readonly<Record<string, string>>;
  /** The program through which it is started, such as `npx`. */
  readonly launcher?: string;
}

/** A program and its arguments, apart from any line. */
export type Program = Pick<Invocation, "words" | "dialect">;

/** The name by which a program is known: with no folder, and as on a system without `.exe`. */
export function programOf({ words: [word = ""], dialect }: Program): string {
  const file = word.split(/[\\/]/).at(-1) ?? "";
  const name = file.replace(/\.(?:exe|cmd|bat|com)$/i, "");
  return name === file && dialect === "posix" ? name : name.toLowerCase();
}

/** The folder that a shell is in, as the changes that lead there. */
export class WorkingDirectory {
  changes: readonly string[] = [];
  private previous?: readonly string[];
  private readonly pushed: (readonly string[])[] = [];

  /** Follows the command if it is one that changes the folder. */
  follow(words: readonly string[]): void {
    const [program = "", ...args] = /^(?:builtin|command)$/.test(words[0] ?? "") ? words.slice(1) : words;
    const target = args.find((arg) => !/^(?:-[LPe]|--|-(?:Literal)?Path|\/d)$/i.test(arg)) ?? "~";
    const before = this.changes;
    if (/^(?:popd|pop-location)$/i.test(program)) this.changes = this.pushed.pop() ?? [UNKNOWN_FOLDER];
    else if (!/^(?:cd|chdir|pushd|sl|(?:set|push)-location)$/i.test(program)) return;
    else this.changes = target === "-" ? (this.previous ?? [UNKNOWN_FOLDER]) : [...before, target];
    if (/^push/i.test(program)) this.pushed.push(before);
    this.previous = before;
  }
}

const UNKNOWN_FOLDER = "$OLDPWD";
