import type { Ending } from "../shared/events";
import { objectIn } from "../shared/json";
import {
  callsFrom,
  delegate,
  edit,
  fetch,
  idle,
  patch,
  read,
  shell,
  SYSTEM_DIALECT,
  write,
} from "../shared/tools";

export const opencodeCalls = callsFrom({
  bash: ({ command }) => shell(command, SYSTEM_DIALECT),
  read: ({ filePath }) => read(filePath),
  write: ({ filePath, content }) => write(filePath, content),
  edit: ({ filePath, oldString, newString, replaceAll }) => edit(filePath, oldString, newString, replaceAll),
  apply_patch: ({ patchText }) => patch(patchText),
  webfetch: ({ url }) => fetch(url),
  task: delegate,
  grep: idle,
  glob: idle,
  todowrite: idle,
});

/** A command that was stopped has no exit code. */
export function endingOf(tool: string, text: string, metadata: unknown): Ending {
  return { text, failed: tool === "bash" && objectIn(metadata).exit !== 0 };
}

/** Where a call runs, from the session's folder. */
export function workdirOf(tool: unknown, args: unknown): unknown {
  return tool === "bash" ? objectIn(args).workdir : undefined;
}
