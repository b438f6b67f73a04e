import type { Ending } from "../shared/events";
import { textIn } from "../shared/json";
import { callsFrom, delegate, edit, fetch, idle, read, shell, SYSTEM_DIALECT, write } from "../shared/tools";

const SHELL = "run_shell_command";
/** These lines follow a command's output. There is no exit code after a success. */
const FAILURE = /^(?:Exit Code: (?!0\b)-?\d+|Signal: (?!\(none\))\S+)$/m;
const UNFINISHED = /^(?:<\w+>\n)?Command (?:is running in|moved to|was (?:automatically )?cancelled)/;
const TRAILER_LENGTH = 300;

/** What a hook added for the model, which is no part of a prompt or a result. */
const HOOK_CONTEXT = /\s*<hook_context>[^<]*<\/hook_context>\s*/g;

export const geminiCalls = callsFrom({
  [SHELL]: ({ command }) => shell(command, SYSTEM_DIALECT),
  read_file: ({ file_path, absolute_path }) => read(file_path ?? absolute_path),
  write_file: ({ file_path, content }) => write(file_path, content),
  replace: ({ file_path, old_string, new_string, allow_multiple }) =>
    edit(file_path, old_string, new_string, allow_multiple),
  web_fetch: ({ url, prompt }) => (textIn(url ?? prompt).match(/https?:\/\/[^\s<>"]+/g) ?? []).flatMap(fetch),
  invoke_agent: delegate,
  list_directory: idle,
  grep_search: idle,
  glob: idle,
  write_todos: idle,
  update_topic: idle,
});

export function withoutHookContext(text: string): string {
  return text.replace(HOOK_CONTEXT, "");
}

export function endingOf(name: string, text: string, hasError: boolean): Ending {
  if (name !== SHELL) return { text, failed: hasError };
  const failed = hasError || FAILURE.test(text.slice(-TRAILER_LENGTH));
  return { text, failed, isUnfinished: UNFINISHED.test(text) };
}
