import type { Deadline } from "../deadline";
import type { ShellDialect, ToolCall } from "../events/tool";
import { type Invocation, programOf } from "./invocation";
import { readPosix } from "./posix";
import { readPowerShell } from "./powershell";
import { wrappedIn } from "./wrappers";

const DEEPEST = 8;

/** A one-line script's call of a shell, with a line that is written out. */
const SHELL_CALL = /\b(?:system|popen|execSync|subprocess\.\w+)\s*\(?\s*(["'])(.*?)\1/g;
const PARSING_MS = 2000;

/** The programs that a tool call runs. It throws if the line cannot be read in time. */
export function invocationsOf(call: ToolCall, deadline: Deadline): Invocation[] {
  if (call.kind !== "shell") return [];
  const parse = (): Invocation[] => invocationsIn(call.line, call.dialect);
  return isQuickToParse(call.line) ? parse() : deadline(PARSING_MS, parse);
}

/** Only length and nesting make a line slow to read, and a deadline costs more than reading a usual line. */
function isQuickToParse(line: string): boolean {
  return line.length <= 2000 && line.split(/[({`]/).length <= 8;
}

/** Every program of a line: in lists, pipes, subshells, substitutions, wrappers and inner shells. Quoted text is none. */
export function invocationsIn(line: string, dialect: ShellDialect = "posix", depth = 0): Invocation[] {
  const found = dialect === "posix" ? readPosix(line) : readPowerShell(line, dialect);
  return found.flatMap((invocation) => withInner(invocation, depth));
}

function withInner(outer: Invocation, depth: number): Invocation[] {
  if (depth === DEEPEST) return [outer];
  const wrapped = wrappedIn(outer);
  if (wrapped) return [outer, ...withInner(wrapped, depth + 1)];

  const script = scriptOf(outer);
  const inner = script ? invocationsIn(script.line, script.dialect, depth + 1) : [];
  const inOuterShell = (each: Invocation): Invocation => ({
    ...each,
    position: `${outer.position}${each.position}`,
    requires: [...outer.requires, ...each.requires.map((position) => `${outer.position}${position}`)],
    setsExitCode: outer.setsExitCode && each.setsExitCode,
    directoryChanges: [...outer.directoryChanges, ...each.directoryChanges],
    variables: { ...outer.variables, ...each.variables },
  });
  return [outer, ...inner.map(inOuterShell)];
}

/** The line that a shell, or `eval`, is given to run. */
function scriptOf(invocation: Invocation): { line: string; dialect: ShellDialect } | undefined {
  const { words, input, dialect } = invocation;
  const program = programOf(invocation);
  const args = words.slice(1);
  const after = (flag: RegExp): string[] | undefined => {
    const at = args.findIndex((arg) => flag.test(arg));
    return at === -1 ? undefined : args.slice(at + 1);
  };
  const fromInput = args.every((arg) => arg.startsWith("-")) ? input : undefined;
  const script = (line: string | undefined, inner: ShellDialect): ReturnType<typeof scriptOf> =>
    line ? { line, dialect: inner } : undefined;

  if (/^(?:eval|iex|invoke-expression)$/.test(program)) return script(args.join(" ") || input, dialect);
  if (program === "su") return script(after(/^(?:-c|--command)$/)?.[0], "posix");
  if (program === "cmd") return script(after(/^\/{1,2}[ck]$/i)?.join(" "), "cmd");
  if (/^(?:(?:ba|z|da|k)?sh|\$\{?SHELL\}?)$/.test(program)) {
    const operands = after(/^-[a-z]*c[a-z]*$/);
    return script(operands ? operands.find((arg) => !arg.startsWith("-")) : fromInput, "posix");
  }
  if (/^(?:python[\d.]*|node|ruby|perl)$/.test(program)) {
    const code = after(/^(?:-[ce]|--eval)$/)?.[0] ?? "";
    return script(Array.from(code.matchAll(SHELL_CALL), (match) => match[2]).join("\n"), "posix");
  }
  if (program !== "powershell" && program !== "pwsh") return undefined;
  const [encoded] = after(/^-e(?:c|nc\w*)?$/i) ?? [];
  const bare = args.filter((arg) => !arg.startsWith("-"));
  const line = encoded
    ? fromBase64(encoded)
    : (after(/^-c(?:om\w*)?$/i)?.join(" ") ?? fromInput ?? bare.at(-1));
  return script(line === "-" ? input : line, "powershell");
}

/** PowerShell's `-EncodedCommand` is UTF-16. */
function fromBase64(text: string): string | undefined {
  if (!/^(?:[A-Za-z\d+/]{4})*(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?$/.test(text)) return undefined;
  return new TextDecoder("utf-16le").decode(
    Uint8Array.from(atob(text), (character) => character.charCodeAt(0)),
  );
}
