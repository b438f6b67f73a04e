import { type Program, programOf } from "./invocation";

// A program's arguments, as far as they can be understood without knowing the program.

const GLOBAL_OPTIONS_WITH_VALUE: Readonly<Record<string, RegExp>> = {
  git: /^(?:-[Cc]|--(?:git-dir|work-tree|namespace|config-env))$/,
  gh: /^(?:-R|--repo)$/,
  pnpm: /^(?:-[CF]|--(?:dir|filter))$/,
  yarn: /^--cwd$/,
  npm: /^(?:-w|--(?:prefix|workspace))$/,
  uv: /^--(?:project|directory)$/,
};

/** Where the subcommand may be. For a program that is not known, any option before it may have a value. */
export function subcommandStarts(invocation: Program): number[] {
  const { words } = invocation;
  const program = programOf(invocation);
  const known = Object.hasOwn(GLOBAL_OPTIONS_WITH_VALUE, program)
    ? GLOBAL_OPTIONS_WITH_VALUE[program]
    : undefined;
  const starts: number[] = [];
  for (let i = 1; i < words.length; i++) {
    const [word = "", previous = ""] = [words[i], words[i - 1]];
    if (word.startsWith("-") || known?.test(previous)) continue;
    starts.push(i);
    if (known ?? !/^-[^=]*$/.test(previous)) break;
  }
  return starts;
}

/** Flags and operands, told apart. */
export interface Arguments {
  /** Each flag, with `-fu` also as `-f` and `-u`, and `--name=value` also as `--name`. */
  readonly flags: readonly string[];
  readonly operands: readonly string[];
  /** The operands after `--`. */
  readonly paths: readonly string[];
}

/** `valued` matches the flags whose next word is their value, and so neither a flag nor an operand. */
export function parseArguments(words: readonly string[], valued?: RegExp): Arguments {
  const flags: string[] = [];
  const operands: string[] = [];
  for (let i = 0; i < words.length; i++) {
    const word = words[i] ?? "";
    if (word === "--")
      return {
        flags: [...flags, word],
        operands: [...operands, ...words.slice(i + 1)],
        paths: words.slice(i + 1),
      };
    if (!/^-./.test(word)) {
      operands.push(word);
      continue;
    }
    const letters = Array.from(/^-([A-Za-z]+)/.exec(word)?.[1] ?? "", (letter) => `-${letter}`);
    // In `-mfix`, the rest is the value of -m.
    const valueAt = letters.findIndex((flag) => valued?.test(flag));
    const isJoined = /^-[A-Za-z]+$/.test(word);
    flags.push(
      word,
      word.replace(/^(--[^=]*)=.*/s, "$1"),
      ...(valueAt === -1 ? (isJoined ? letters : []) : letters.slice(0, valueAt + 1)),
    );
    if (valued?.test(word) === true || (isJoined && valueAt === letters.length - 1)) i++;
  }
  return { flags, operands, paths: [] };
}

/** The values of a flag. It understands `-m x`, `-mx`, `-am x`, `--message x` and `--message=x`. */
export function valuesOf(
  [short, long]: readonly [short: string, long: string],
  args: readonly string[],
): string[] {
  const flag = new RegExp(`^(?:${short ? `-[aensqv]*${short}|` : ""}--${long}(?:=|$))`);
  return args.flatMap((arg, i) => (flag.test(arg) ? arg.replace(flag, "") || (args[i + 1] ?? []) : []));
}
