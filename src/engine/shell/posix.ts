import {
  type AndOr,
  type BraceGroup,
  type Command,
  type CompoundList,
  parse,
  type Pipeline,
  type Redirection,
  type Script,
  type Statement,
  type Subshell,
  type Word,
  type WordPart,
} from "unbash";
import { type Invocation, WorkingDirectory } from "./invocation";

type Node =
  AndOr | BraceGroup | Command | CompoundList | Pipeline | Script | Statement | Subshell | { type?: "other" };

/** The programs that a line of Bash or `sh` names itself. */
export function readPosix(line: string): Invocation[] {
  const reader = new Reader();
  // The tree fills in its parts on demand. A copy through JSON has them all, as plain data.
  const proven = new Set(reader.visit(JSON.parse(JSON.stringify(parse(line)))));
  return reader.found.map((each) => ({ ...each, setsExitCode: proven.has(each.position) }));
}

/** No rule needs to look further back along a chain, and a hostile one would take quadratic memory. */
const MOST_REQUIRED = 50;

class Reader {
  readonly found: Invocation[] = [];
  private readonly variables = new Map<string, string>();
  private exported: Record<string, string> = {};
  private readonly directory = new WorkingDirectory();
  private required: readonly string[] = [];
  private stopsAtError = false;
  private failsPipes = false;

  /**
   * Gives the positions of the programs that have succeeded if this node has.
   * `pipe` has the programs before the node in its pipeline.
   */
  visit(value: unknown, pipe: readonly Invocation[] = []): string[] {
    if (typeof value !== "object" || value === null) return [];
    const node = value as Node;
    switch (node.type) {
      case "Command":
        return this.command(node, pipe);
      case "Pipeline":
        return this.pipeline(node);
      case "AndOr":
        return this.chain(node.commands, (i) => node.operators[i]);
      case "Script":
      case "CompoundList":
        return this.chain(node.commands, () => (this.stopsAtError ? "&&" : ";"));
      case "Statement": {
        const proven = this.visit(node.command);
        return node.background ? [] : proven;
      }
      case "Subshell":
        return this.inSubshell(() => this.children(node));
      case "BraceGroup":
        return this.children(node);
      default:
        this.children(node);
        return [];
    }
  }

  private children(node: object): string[] {
    return Object.values(node).flatMap((child) => this.visit(child));
  }

  private chain(commands: readonly unknown[], operatorAfter: (i: number) => string | undefined): string[] {
    const outer = this.required;
    let proven: string[] = [];
    for (const [i, command] of commands.entries()) {
      const operator = i === 0 ? ";" : operatorAfter(i - 1);
      if (operator !== "&&") proven = [];
      this.required = [...outer, ...proven].slice(-MOST_REQUIRED);
      const own = this.visit(command);
      if (operator !== "||") proven.push(...own);
    }
    this.required = outer;
    return proven;
  }

  private pipeline({ commands, prefixes }: Pipeline): string[] {
    const start = this.found.length;
    const proven = commands.map((command) =>
      this.inSubshell(() => this.visit(command, this.found.slice(start))),
    );
    if (prefixes.some(({ type }) => type === "Negation")) return [];
    return this.failsPipes ? proven.flat() : (proven.at(-1) ?? []);
  }

  /** A `cd` in there does not last. */
  private inSubshell(read: () => string[]): string[] {
    const { changes } = this.directory;
    const proven = read();
    this.directory.changes = changes;
    return proven;
  }

  private command({ name, prefix, suffix }: Command, pipe: readonly Invocation[]): string[] {
    const start = this.found.length;
    const words = name ? [this.expand(name)] : [];
    const overwrites: string[] = [];
    const appends: string[] = [];
    const assigned: Record<string, string> = {};
    let input = pipe.at(-1)?.output;
    for (const part of [...prefix, ...suffix]) {
      if (part.type === "Word") words.push(this.expand(part));
      else if (part.type === "Assignment")
        assigned[part.name] = part.value.type === "Word" ? this.expand(part.value) : "";
      else if (part.type !== "Redirect") input = this.heredoc(part);
      else if (part.target && [">", ">|", "&>"].includes(part.operator))
        overwrites.push(this.expand(part.target));
      else if (part.target && part.operator.endsWith(">>")) appends.push(this.expand(part.target));
    }
    for (const [variable, value] of Object.entries(assigned)) this.variables.set(variable, value);
    if (words[0] === "export") this.exported = { ...this.exported, ...assigned };
    if (words[0] === "set") {
      this.stopsAtError ||= words.some((word) => /^-[a-z]*e|^errexit$/.test(word));
      this.failsPipes ||= words.includes("pipefail");
    }
    if (words.length === 0 && overwrites.length === 0) return [];

    const fedBy = [...pipe, ...this.found.slice(start)].map((each) => each.words);
    const variables = { ...this.exported, ...assigned };
    const { changes: directoryChanges } = this.directory;
    const position = `${this.found.length}.`;
    this.found.push({
      words,
      dialect: "posix",
      input,
      output: outputOf(words, input),
      overwrites,
      appends,
      position,
      requires: this.required,
      setsExitCode: false,
      fedBy,
      variables,
      directoryChanges,
    });
    this.directory.follow(words);
    return [position];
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
      this.inSubshell(() => this.visit(part));
      const printed = this.found.length > before ? this.found.at(-1)?.output?.trimEnd() : undefined;
      return printed ?? this.variables.get(part.text.replace(/^\$\{?|\}$/g, "")) ?? part.text;
    });
    return expanded.join("");
  }
}

function outputOf([program, ...args]: readonly string[], input: string | undefined): string | undefined {
  if (program === "tee") return input;
  if (program === "cat") return args.length === 0 ? input : undefined;
  if (program !== "echo" && program !== "printf") return undefined;
  return args
    .filter((arg) => !/^(?:-[ne]+|%s(?:\\n)*)$/.test(arg))
    .join(program === "echo" ? " " : "\n")
    .replaceAll("\\n", "\n");
}
