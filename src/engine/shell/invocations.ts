import { type Command, parse, type Pipeline, type Redirection, type Word, type WordPart } from "unbash";
import { wrappedIn } from "./wrappers";

/** One program that a shell line would run, with quotes removed and what can be known in advance filled in. */
export interface Invocation {
  readonly words: readonly string[];
  /** What it reads from a heredoc or a pipe. */
  readonly input?: string;
  /** What it prints, for `echo`, `printf` and `cat`. */
  readonly output?: string;
  /** The files that its output replaces. */
  readonly overwrites: readonly string[];
}

const SHELL = /^(?:.*\/)?(?:ba|z|da)?sh$/;
const DEEPEST = 8;
const GLOBAL_OPTIONS_WITH_VALUE: Readonly<Record<string, RegExp>> = {
  git: /^(?:-[Cc]|--(?:git-dir|work-tree|namespace|config-env))$/,
  gh: /^(?:-R|--repo)$/,
};

/** Every program of a line: in lists, pipes, subshells, substitutions, wrappers and `bash -c`. Quoted text is none. */
export function invocationsIn(line: string, depth = 0): Invocation[] {
  const reader = new Reader();
  // The tree fills in its parts on demand. A copy through JSON has them all, as plain data.
  reader.visit(JSON.parse(JSON.stringify(parse(line))));
  return reader.found.flatMap((invocation) => withInner(invocation, depth));
}

function withInner(invocation: Invocation, depth: number): Invocation[] {
  if (depth === DEEPEST) return [invocation];
  const words = wrappedIn(invocation.words);
  if (words) return [invocation, ...withInner({ ...invocation, words, overwrites: [] }, depth + 1)];
  const script = scriptOf(invocation);
  return script ? [invocation, ...invocationsIn(script, depth + 1)] : [invocation];
}

function scriptOf({ words: [program = "", ...args], input }: Invocation): string | undefined {
  if (program === "eval") return args.join(" ");
  if (!SHELL.test(program)) return undefined;
  const flag = args.findIndex((arg) => /^-[a-z]*c[a-z]*$/.test(arg));
  if (flag !== -1) return args.slice(flag + 1).find((arg) => !arg.startsWith("-"));
  return args.every((arg) => arg.startsWith("-")) ? input : undefined;
}

/** Where the subcommand may be. For a program that is not known, any option before it may have a value. */
export function subcommandStarts(words: readonly string[]): number[] {
  const program = words[0]?.split("/").at(-1) ?? "";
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

class Reader {
  readonly found: Invocation[] = [];
  private readonly variables = new Map<string, string>();

  visit(value: unknown, piped?: string): void {
    if (typeof value !== "object" || value === null) return;
    const node = value as Command | Pipeline | { type?: "other" };
    if (node.type === "Command") this.command(node, piped);
    else if (node.type === "Pipeline")
      node.commands.forEach((each, i) => this.visit(each, i > 0 ? this.found.at(-1)?.output : undefined));
    else for (const child of Object.values(value)) this.visit(child);
  }

  private command({ name, prefix, suffix }: Command, piped: string | undefined): void {
    const words = name ? [this.expand(name)] : [];
    const overwrites: string[] = [];
    let input = piped;
    for (const part of [...prefix, ...suffix]) {
      if (part.type === "Word") words.push(this.expand(part));
      else if (part.type === "Assignment")
        this.variables.set(part.name, part.value.type === "Word" ? this.expand(part.value) : "");
      else if (part.type !== "Redirect") input = this.heredoc(part);
      else if (part.target && [">", ">|", "&>"].includes(part.operator))
        overwrites.push(this.expand(part.target));
    }
    if (name) this.found.push({ words, input, output: outputOf(words, input), overwrites });
  }

  private heredoc(redirection: Exclude<Redirection, { type: "Redirect" }>): string {
    if (redirection.type === "HereString") return redirection.target ? this.expand(redirection.target) : "";
    const { parts, text } = redirection.body;
    const body = parts ? this.join(parts) : text;
    return redirection.operator === "<<-" ? body.replace(/^\t+/gm, "") : body;
  }

  private expand({ parts, value }: Word): string {
    return parts ? this.join(parts) : value;
  }

  private join(parts: readonly WordPart[]): string {
    const expanded = parts.map((part) => {
      if ("value" in part) return part.value;
      if (part.type === "DoubleQuoted") return this.join(part.parts);
      const before = this.found.length;
      this.visit(part);
      const printed = this.found.length > before ? this.found.at(-1)?.output?.trimEnd() : undefined;
      return printed ?? this.variables.get(part.text.replace(/^\$\{?|\}$/g, "")) ?? part.text;
    });
    return expanded.join("");
  }
}

function outputOf([program, ...args]: readonly string[], input: string | undefined): string | undefined {
  if (program === "cat") return args.length === 0 ? input : undefined;
  if (program !== "echo" && program !== "printf") return undefined;
  return args
    .filter((arg) => !/^(?:-[ne]+|%s(?:\\n)*)$/.test(arg))
    .join(program === "echo" ? " " : "\n")
    .replaceAll("\\n", "\n");
}
