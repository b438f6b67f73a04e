import type { ShellDialect, ToolAction, ToolCall } from "../../engine/events/tool";
import { type JsonObject, stringOrUndefined } from "../../engine/json";
import { changesIn } from "./patch";
import { repositoryMessage } from "./repository-tools";

// Each function gives no action for arguments that are not the usual ones.

/** An agent's tools by name, each with what a call of it does. A patch does one thing to each file. */
export type ToolTable = Readonly<Record<string, (input: JsonObject) => ToolAction[]>>;

/** The calls that one use of a tool stands for: at least one. */
export type CallsOf = (name: string, input: JsonObject, id?: string) => ToolCall[];

/** The shell of an agent whose tool does not say which it is. */
export const SYSTEM_DIALECT: ShellDialect = process.platform === "win32" ? "powershell" : "posix";

export function shell(line: unknown, dialect: ShellDialect): ToolAction[] {
  return typeof line === "string" ? [{ kind: "shell", line, dialect }] : [];
}

export function read(path: unknown): ToolAction[] {
  return typeof path === "string" ? [{ kind: "read", path }] : [];
}

export function fetch(url: unknown): ToolAction[] {
  return typeof url === "string" ? [{ kind: "fetch", url }] : [];
}

export function write(path: unknown, content: unknown): ToolAction[] {
  return typeof path === "string" ? [{ kind: "write", path, content: stringOrUndefined(content) }] : [];
}

export function edit(path: unknown, find: unknown, replace: unknown, everywhere?: unknown): ToolAction[] {
  const change = {
    find: stringOrUndefined(find) ?? "",
    replace: stringOrUndefined(replace) ?? "",
    everywhere: everywhere === true,
  };
  return typeof path === "string" ? [{ kind: "write", path, edits: [change] }] : [];
}

export function patch(text: unknown): ToolAction[] {
  return changesIn(stringOrUndefined(text) ?? "").map((change) => ({ kind: "write", ...change }));
}

export const delegate = (): ToolAction[] => [{ kind: "agent" }];

/** For a tool that is known to run no tests and make no commit. */
export const idle = (): ToolAction[] => [{ kind: "other" }];

export function callsFrom(table: ToolTable): CallsOf {
  return (name, input, id) => {
    const known = Object.hasOwn(table, name) ? (table[name]?.(input) ?? []) : [];
    const unknown = (): ToolAction => repositoryMessage(name, input) ?? { kind: "other", mayRunWork: true };
    return (known.length > 0 ? known : [unknown()]).map((action, i) => ({
      ...action,
      id: id && i > 0 ? `${id}#${i}` : id,
      name,
      aliases: aliasesOf(action),
      subject: subjectOf(action, input),
      input,
    }));
  };
}

/** Rule files name tools as Claude Code does, and one file serves every agent. */
function aliasesOf(action: ToolAction): string[] {
  if (action.kind === "write") return [action.content ? "Write" : "Edit"];
  const names: Partial<Record<ToolAction["kind"], string[]>> = {
    shell: ["Bash"],
    read: ["Read"],
    fetch: ["WebFetch"],
    agent: ["Agent", "Task"],
  };
  return names[action.kind] ?? [];
}

function subjectOf(action: ToolAction, input: JsonObject): string {
  if ("line" in action) return action.line;
  if ("path" in action) return action.path;
  return "url" in action ? action.url : (stringOrUndefined(input.command ?? input.path ?? input.url) ?? "");
}
