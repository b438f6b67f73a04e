import { type Command, parse, type Pipeline, type Redirection, type Word, type WordPart } from "unbash";
import { type Invocation, WorkingDirectory } from "./invocation";

/** The programs that a line of Bash or `sh` names itself. */
export function readPosix(line: string): Invocation[] {
  const reader = new Reader();
  // The tree fills in its parts on demand. A copy through JSON has them all, as plain data.
  reader.visit(JSON.parse(JSON.stringify(parse(line))));
  return reader.found;
}

class Reader {
  readonly found: Invocation[] = [];
  private readonly variables = new Map<string, string>();
  private exported: Record<string, string> = {};
  private readonly directory = new WorkingDirectory();

  /** `pipe` has the programs before this node in its pipeline. */
  visit(value: unknown, pipe: readonly Invocation[] = []): void {
    if (typeof value !== "object" || value === null) return;
    const node = value as Command | Pipeline | { type?: "Subshell" | "other" };
    const visitChildren = (): void => Object.values(value).forEach((child) => this.visit(child));
    if (node.type === "Command") this.command(node, pipe);
    else if (node.type === "Pipeline") this.pipeline(node);
    else if (node.type === "Subshell") this.inSubshell(visitChildren);
    else visitChildren();
  }

  private pipeline({ commands }: Pipeline): void {
    const start = this.found.length;
    for (const command of commands) this.inSubshell(() => this.visit(command, this.found.slice(start)));
  }

  /** A `cd` in there does not last. */
  private inSubshell(read: () => void): void {
    const { changes } = this.directory;
    read();
    this.directory.changes = changes;
  }

  private command({ name, prefix, suffix }: Command, pipe: readonly Invocation[]): void {
    const start = this.found.length;
    const words = name ? [this.expand(name)] : [];
    const overwrites: string[] = [];
    const assigned: Record<string, string> = {};
    let input = pipe.at(-1)?.output;
    for (const part of [...prefix, ...suffix]) {
      if (part.type === "Word") words.push(this.expand(part));
      else if (part.type === "Assignment")
        assigned[part.name] = part.value.type === "Word" ? this.expand(part.value) : "";
      else if (part.type !== "Redirect") input = this.heredoc(part);
      else if (part.target && [">", ">|", "&>"].includes(part.operator))
        overwrites.push(this.expand(part.target));
    }
    for (const [variable, value] of Object.entries(assigned)) this.variables.set(variable, value);
    if (words[0] === "export") this.exported = { ...this.exported, ...assigned };
    if (words.length === 0 && overwrites.length === 0) return;

    const fedBy = [...pipe, ...this.found.slice(start)].map((each) => each.words);
    const variables = { ...this.exported, ...assigned };
    const { changes: directoryChanges } = this.directory;
    this.found.push({
      words,
      dialect: "posix",
      input,
      output: outputOf(words, input),
      overwrites,
      fedBy,
      variables,
      directoryChanges,
    });
    this.directory.follow(words);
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
  if (program === "cat") return args.length === 0 ? input : undefined;
  if (program !== "echo" && program !== "printf") return undefined;
  return args
    .filter((arg) => !/^(?:-[ne]+|%s(?:\\n)*)$/.test(arg))
    .join(program === "echo" ? " " : "\n")
    .replaceAll("\\n", "\n");
}
