import type { ToolCall } from "../../engine/events/tool";
import { isJsonObject, parseJsonOrUndefined } from "../../engine/json";
import type { Ending } from "../shared/events";
import { callsFrom, delegate, edit, fetch, idle, patch, read, shell, write } from "../shared/tools";

const EXIT_CODE = /<[^<>\n]* with exit code (-?\d+)>/g;

const callsOf = callsFrom({
  bash: ({ command }) => shell(command, "posix"),
  powershell: ({ command }) => shell(command, "powershell"),
  view: ({ path }) => read(path),
  create: ({ path, file_text }) => write(path, file_text),
  edit: ({ path, old_str, new_str }) => edit(path, old_str, new_str),
  str_replace_editor({ command, path, file_text, old_str, new_str }) {
    if (command === "view") return read(path);
    return command === "create" ? write(path, file_text) : edit(path, old_str, new_str);
  },
  apply_patch: ({ input }) => patch(input),
  web_fetch: ({ url }) => fetch(url),
  task: delegate,
  grep: idle,
  rg: idle,
  glob: idle,
  sql: idle,
});

/** The arguments are an object, its JSON, or the bare text of a patch. */
export function copilotCalls(name: string, args: unknown, id?: string): ToolCall[] {
  const input = typeof args === "string" ? parseJsonOrUndefined(args) : args;
  return callsOf(name, isJsonObject(input) ? input : { input: args }, id);
}

/** A command counts as a success whatever its exit code, which stands at the end of its result once it has one. */
export function endingOf(name: string | undefined, text: string): Ending {
  if (name !== "bash" && name !== "powershell") return { text };
  const code = [...text.matchAll(EXIT_CODE)].at(-1)?.[1];
  return { text, failed: code !== undefined && code !== "0", isUnfinished: code === undefined };
}

/** Copilot CLI tells the model of a background command's end in a prompt. */
export function isNotification(prompt: string): boolean {
  return /^\s*<system_(?:notification|reminder)\b/.test(prompt);
}
