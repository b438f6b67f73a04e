import { resolve } from "pathe";
import type { ToolNames } from "../capabilities";
import type { AgentEvent } from "../events/event";
import type { ToolAction, ToolCall } from "../events/tool";
import type { FileFacts, ReviewContext } from "../review/context";
import { NOWHERE } from "../shell/paths";
import { stepOf } from "./steps";

/** One step of an example's session. It has one of the first five keys. These names are public. */
export interface ExampleStep {
  readonly asked?: string;
  readonly ran?: string;
  readonly read?: string;
  readonly changed?: string;
  readonly fetched?: string;
  readonly failed?: boolean;
  readonly output?: string;
}

/** Where an example takes place. Nothing of the real project or session reaches it. */
export interface ExampleSetting {
  readonly session?: readonly ExampleStep[];
  /** The project's files, each with its text. */
  readonly files?: Readonly<Record<string, string>>;
  readonly branch?: string;
  readonly agent?: "main" | "subagent";
}

export function exampleCall(action: ToolAction, subject: string, tools: ToolNames = {}): ToolCall {
  const names: Partial<Record<ToolAction["kind"], string>> = {
    shell: tools.shell,
    write: tools.edit,
    read: tools.read,
  };
  return { ...action, name: names[action.kind] ?? action.kind, subject, input: {} };
}

/** A context in which an example's session, files and branch are all that there is. */
export async function contextOfExample(
  { session = [], files = {}, branch, agent }: ExampleSetting,
  event: AgentEvent,
  base: ReviewContext,
): Promise<ReviewContext> {
  const context = { ...base, places: NOWHERE };
  const steps = (await Promise.all(session.map((step, i) => stepOf(eventOf(step), i, [], context)))).flatMap(
    (step) => step ?? [],
  );
  const texts = Object.entries(files).map(([path, text]) => ({ path: resolve(NOWHERE.cwd, path), text }));
  const factsOf = (name: string): FileFacts => {
    const file = texts.find(({ path }) => path === resolve(NOWHERE.cwd, name) || path.endsWith(`/${name}`));
    return file
      ? { exists: true, lines: file.text.replace(/\n$/, "").split("\n").length }
      : { exists: false };
  };
  return {
    ...context,
    branch,
    event: { ...event, subagent: agent === "subagent" ? "example" : undefined },
    readSession: () => Promise.resolve({ steps }),
    readFile: (name) => Promise.resolve(texts.find(({ path }) => path === resolve(NOWHERE.cwd, name))?.text),
    exists: (name) => Promise.resolve(texts.some(({ path }) => `${path}/`.startsWith(`${name}/`))),
    lookUpFiles: (names) => Promise.resolve(Object.fromEntries(names.map((name) => [name, factsOf(name)]))),
  };
}

function eventOf({ asked, ran, read, changed, fetched = "", failed, output: text }: ExampleStep): AgentEvent {
  const result = (action: ToolAction, subject: string): AgentEvent => ({
    type: "tool-result",
    call: exampleCall(action, subject),
    failed,
    text,
  });
  if (asked !== undefined) return { type: "prompt", text: asked, isTyped: true };
  if (ran !== undefined) return result({ kind: "shell", line: ran, dialect: "posix" }, ran);
  if (read !== undefined) return result({ kind: "read", path: read }, read);
  return changed === undefined
    ? result({ kind: "fetch", url: fetched }, fetched)
    : result({ kind: "write", path: changed }, changed);
}
