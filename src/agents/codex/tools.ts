import type { ToolAction } from "../../engine/events/tool";
import { callsFrom, delegate, idle, patch, read, shell, SYSTEM_DIALECT } from "../shared/tools";

/** Older releases give a command as the words that start a shell: ["bash", "-lc", LINE]. */
export function shellLineOf(command: unknown): unknown {
  if (!Array.isArray(command)) return command;
  return /^-(?:l?c|command)$/i.test(String(command.at(-2))) ? command.at(-1) : command.join(" ");
}

const run = (command: unknown): ToolAction[] => shell(shellLineOf(command), SYSTEM_DIALECT);

/** Hooks call every shell tool "Bash". Transcripts have the model's own names. */
export const codexCalls = callsFrom({
  Bash: ({ command }) => run(command),
  exec_command: ({ cmd }) => run(cmd),
  shell: ({ command }) => run(command),
  shell_command: ({ command }) => run(command),
  apply_patch: ({ command, input }) => patch(command ?? input),
  view_image: ({ path }) => read(path),
  spawn_agent: delegate,
  update_plan: idle,
});
