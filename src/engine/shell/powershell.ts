import type { ShellDialect } from "../events/tool";
import { type Invocation, WorkingDirectory } from "./invocation";
import { type PowerShellToken, tokenizePowerShell } from "./powershell-tokens";

const DEEPEST = 16;

type Word = Extract<PowerShellToken, { parts: unknown }>;

/** The programs and cmdlets that a line of PowerShell, or of cmd.exe, names itself. */
export function readPowerShell(line: string, dialect: ShellDialect): Invocation[] {
  const reader = new Reader(dialect);
  reader.script(line, 0);
  return reader.found.map((each) => ({ ...each, setsExitCode: reader.chain.includes(each.position) }));
}

/** The tokens between two separators. */
interface Statement {
  readonly words: Word[];
  readonly overwrites: Word[];
  readonly appends: Word[];
  /** It starts with `&`, which runs a program whose name is quoted. */
  isCall: boolean;
}

const newStatement = (): Statement => ({ words: [], overwrites: [], appends: [], isCall: false });

class Reader {
  readonly found: Invocation[] = [];
  /** The positions of the statements of the `&&` chain that is being read. */
  chain: string[] = [];
  private joiner = ";";
  /** By their names in lower case, those of the environment with `env:`. */
  private readonly variables = new Map<string, string>();
  private environment: Record<string, string> = {};
  private readonly directory = new WorkingDirectory();

  constructor(private readonly dialect: ShellDialect) {}

  /** Reads a script, and gives what its last statement prints, if that is known. */
  script(line: string, depth: number): string | undefined {
    let statement = newStatement();
    let [pipeStart, output, previous] = [this.found.length, undefined as string | undefined, ""];
    let input: string | undefined;
    for (const token of [...tokenizePowerShell(line, this.dialect), { operator: ";" }]) {
      const operator = "operator" in token ? token.operator : "";
      if ("parts" in token) {
        if (/^[1*]?>$/.test(previous)) statement.overwrites.push(token);
        else if (/^[1*]?>>$/.test(previous)) statement.appends.push(token);
        else if (!previous.endsWith(">")) statement.words.push(token);
      } else if (operator === "&" && statement.words.length === 0) {
        statement.isCall = true;
      } else if (operator !== "," && !operator.includes(">") && statement.words.length > 0) {
        if (depth === 0 && this.joiner !== "&&") this.chain = [];
        output = this.statement(statement, input, pipeStart, depth);
        if (depth === 0) {
          if (this.joiner !== "||") this.chain = [...this.chain.slice(-50), `${this.found.length - 1}.`];
          this.joiner = operator;
        }
        input = operator === "|" ? output : undefined;
        if (operator !== "|") pipeStart = this.found.length;
        statement = newStatement();
      }
      previous = operator;
    }
    return output;
  }

  private statement(
    { words, overwrites, appends, isCall }: Statement,
    input: string | undefined,
    pipeStart: number,
    depth: number,
  ): string | undefined {
    const [first, ...rest] = words;
    const assignment = first && assignmentIn(first, rest);
    if (assignment) {
      const value = this.statement(
        { words: assignment.value, overwrites, appends, isCall },
        input,
        pipeStart,
        depth,
      );
      this.assign(assignment.variable, value);
      return undefined;
    }

    const texts = words.map((word) => this.expand(word, depth));
    // A statement that starts with a string or a variable only prints it.
    const command = isCall || first?.isBare ? texts : ["write-output", ...texts];
    const [program = "", ...args] = command;
    const output = /^(?:echo|write|write-output)$/i.test(program) ? args.join(" ") : undefined;
    this.found.push({
      ...{ words: command, dialect: this.dialect, input, output, variables: this.environment },
      overwrites: overwrites.map((word) => this.expand(word, depth)),
      appends: appends.map((word) => this.expand(word, depth)),
      position: `${this.found.length}.`,
      requires: this.chain,
      setsExitCode: false,
      fedBy: this.found.slice(pipeStart).map((each) => each.words),
      directoryChanges: this.directory.changes,
    });
    this.directory.follow(command);
    return output;
  }

  private assign(variable: string, value: string | undefined): void {
    if (value === undefined) this.variables.delete(variable.toLowerCase());
    else this.variables.set(variable.toLowerCase(), value);
    if (/^env:/i.test(variable))
      this.environment = { ...this.environment, [variable.slice(4).toUpperCase()]: value ?? "" };
  }

  private expand({ parts }: Word, depth: number): string {
    const texts = parts.map((part) => {
      if ("text" in part) return part.text;
      if ("variable" in part) return this.variables.get(part.variable.toLowerCase()) ?? `$${part.variable}`;
      return (depth < DEEPEST ? this.script(part.script, depth + 1) : undefined) ?? `$(${part.script})`;
    });
    return texts.join("");
  }
}

/** Understands `$a = b` however it is spaced. */
function assignmentIn(first: Word, rest: readonly Word[]): { variable: string; value: Word[] } | undefined {
  const [target, ...attached] = first.parts;
  if (!target || !("variable" in target)) return undefined;
  const [operand, ...others] = attached.length > 0 ? [{ ...first, parts: attached }, ...rest] : rest;
  const [sign, ...value] = operand?.parts ?? [];
  if (!sign || !("text" in sign) || sign.text !== "=") return undefined;
  if (value.length > 0)
    return { variable: target.variable, value: [{ parts: value, isBare: false }, ...others] };
  // A number is no command.
  const isNumber = ({ parts: [part] }: Word): boolean =>
    part !== undefined && "text" in part && /\d/.test(part.text);
  return {
    variable: target.variable,
    value: others.map((word) => (isNumber(word) ? { ...word, isBare: false } : word)),
  };
}
