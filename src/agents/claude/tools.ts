import type { AgentEvent } from "../../engine/events/event";
import type { FileChange, ToolAction, ToolCall } from "../../engine/events/tool";
import { isJsonObject, type JsonObject, stringOrUndefined } from "../../engine/json";
import { type StringFilter, stringsIn, withStrings } from "../json-strings";
import { repositoryMessage } from "../shared/repository-tools";

/** Tools whose arguments the user reads, and the keys, at any depth, that hold the prose. */
const USER_MESSAGE_TOOLS = ["SendUserMessage", "AskUserQuestion", "PushNotification", "ExitPlanMode"];
const PROSE_KEYS = ["message", "question", "header", "label", "description", "preview", "plan"];

/** The client raises its prompt event for turns that no person started, too. */
const MACHINE_TURN = /^\s*<(?:task-notification|teammate-message|system-reminder|channel)\b/;

const MAY_RUN_WORK = /^(?:mcp__|(?:Task|Bash|Agent)Output$|Skill$|Workflow$)/;
const REFUSAL =
  /^(?:Error: )?(?:<tool_use_error>|PreToolUse:|Permission (?:to use|for this)|The user doesn't want|Hook PreToolUse|This command requires approval)/;
const IN_BACKGROUND = /^Command (?:running in|.{0,60} moved to the) background/;

/** How a call ended, from its result as the model reads it. */
export function resultKeys(
  { kind, name, input }: ToolCall,
  text: string,
  failed: boolean,
): Pick<AgentEvent<"tool-result">, "text" | "failed" | "wasRefused" | "isUnfinished"> {
  const goesOn = name === "Monitor" || input.run_in_background === true || IN_BACKGROUND.test(text);
  return { text, failed, wasRefused: failed && REFUSAL.test(text), isUnfinished: kind === "shell" && goesOn };
}

export function isMachineTurn(prompt: string): boolean {
  return MACHINE_TURN.test(prompt);
}

export function speaksToUser(toolName: string): boolean {
  return USER_MESSAGE_TOOLS.includes(toolName);
}

export function proposes(toolName: string): boolean {
  return toolName === "AskUserQuestion" || toolName === "ExitPlanMode";
}

/** The texts in the arguments of a tool that speaks to the user. */
export function proseIn(input: JsonObject): string[] {
  return stringsIn(input, isProse);
}

/** The arguments with new texts in place of those that `proseIn` gave. */
export function withProse(input: JsonObject, texts: readonly string[]): unknown {
  return withStrings(input, isProse, texts);
}

const isProse: StringFilter = (key) => PROSE_KEYS.includes(key);

/** A call of one of Claude Code's tools, in the engine's terms. */
export function toolCallOf(name: string, input: JsonObject, id: string | undefined): ToolCall {
  const subject = stringOrUndefined(
    input.command ?? input.file_path ?? input.notebook_path ?? input.path ?? input.url,
  );
  const action = actionOf(name, input) ?? { kind: "other", mayRunWork: MAY_RUN_WORK.test(name) };
  // A rule on Bash is meant for commands, whichever tool runs them.
  const aliases = action.kind === "shell" ? ["Bash"] : undefined;
  return { ...action, id, name, aliases, input, subject: subject ?? "" };
}

/** Undefined for a tool that is not known, or whose arguments are not the usual ones. */
function actionOf(name: string, input: JsonObject): ToolAction | undefined {
  const [line, path, url] = [input.command, input.file_path, input.url].map(stringOrUndefined);
  switch (name) {
    case "PowerShell":
      return line === undefined ? undefined : { kind: "shell", line, dialect: "powershell" };
    case "Bash":
    case "Monitor":
      return line === undefined ? undefined : { kind: "shell", line, dialect: "posix" };
    case "Write":
    case "Edit":
    case "MultiEdit":
      return path === undefined
        ? undefined
        : { kind: "write", path, content: stringOrUndefined(input.content), edits: editsIn(input) };
    case "NotebookEdit":
      return notebookChangeOf(input);
    case "Read":
      return path === undefined ? undefined : { kind: "read", path };
    case "WebFetch":
      return url === undefined ? undefined : { kind: "fetch", url };
    case "Agent":
    case "Task":
      return { kind: "agent" };
    default:
      if (speaksToUser(name))
        return { kind: "message", channel: "response", texts: proseIn(input), isProposal: proposes(name) };
      return name.startsWith("mcp__") ? repositoryMessage(name, input) : undefined;
  }
}

function editsIn(input: JsonObject): FileChange["edits"] {
  const edits: unknown[] = Array.isArray(input.edits) ? input.edits : [input];
  return edits
    .filter(isJsonObject)
    .flatMap(({ old_string: find, new_string: replace, replace_all }) =>
      typeof find === "string" && typeof replace === "string"
        ? { find, replace, everywhere: replace_all === true }
        : [],
    );
}

function notebookChangeOf({
  notebook_path: path,
  new_source: source,
  cell_type,
  cell_id,
}: JsonObject): ToolAction | undefined {
  if (typeof path !== "string" || typeof source !== "string") return undefined;
  return {
    kind: "write",
    path,
    cell: {
      source,
      id: stringOrUndefined(cell_id),
      isProse: cell_type === undefined ? undefined : cell_type === "markdown",
    },
  };
}
