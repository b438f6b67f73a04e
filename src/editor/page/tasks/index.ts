import type { JsonObject, Section } from "../../messages";
import { asText } from "../drafts/values";
import { protectFiles, requireStep, stopCommand } from "./gates";
import { remindMe, tellClaude } from "./messages";
import { runScript } from "./script";
import type { Task, TaskField } from "./task";
import { askModel, hideSecrets, words } from "./texts";

export type { Task, TaskField };

/** What Add offers, in its order. Where two suit an entry, the later is the more exact. */
export const TASKS = {
  words,
  stopCommand,
  protectFiles,
  requireStep,
  hideSecrets,
  remindMe,
  tellClaude,
  askModel,
  runScript,
};
/** A key of `TASKS`. */
export type TaskName = keyof typeof TASKS;
export const TASK_NAMES = Object.keys(TASKS) as TaskName[];

/** The task whose short form suits an entry, if there is one. */
export function taskFor(section: Section, entry: JsonObject): TaskName | undefined {
  const kind = asText(entry.check ?? entry.pattern);
  return TASK_NAMES.findLast((name) => {
    const task = TASKS[name];
    return task.section === section && task.kinds?.includes(kind) !== false && task.suits?.(entry) !== false;
  });
}

export function shownFields(task: Task | undefined, entry: JsonObject): TaskField[] {
  return task?.fields.filter(({ isShown }) => isShown?.(entry) ?? true) ?? [];
}
