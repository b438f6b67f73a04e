import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { type JsonObject, parseJsonOrUndefined, stringOrUndefined } from "../../engine/json";
import type { TranscriptFormat } from "../adapter";
import { objectIn, textIn } from "../shared/json";
import { type RowPlace, timeOf, TurnReader } from "../shared/transcript-reader";
import { codexHome } from "./home";
import { codexCalls } from "./tools";

const EXIT_CODE = /^(?:Process exited with code|Exit code:) (-?\d+)/m;
const STILL_RUNNING = /^Process running with session ID (\d+)/m;
const NEVER_RAN =
  /^(?:[\w ]+ blocked by PreToolUse hook|.{0,80}rejected by user|apply_patch verification failed)/;
/** Codex applies such a command by itself, as it does a call of the tool. */
const PATCH_IN_SHELL = /^\s*apply_?patch\s/;

export const codexTranscripts: TranscriptFormat = {
  folder: () => join(codexHome(), "sessions"),
  createReader: (wanted) => new RolloutReader(wanted),
};

/** A rollout has what the model sent and got, as `response_item` rows, and what Codex did, as `event_msg` rows. */
class RolloutReader extends TurnReader {
  private session: Pick<RowPlace, "cwd" | "branch" | "subagent"> = {};
  /** The calls that started the commands that are still running, by the number that the model polls. */
  private readonly running = new Map<string, unknown>();
  /** The same, by the id of a call that polls. */
  private readonly polls = new Map<unknown, unknown>();

  protected readRow(row: JsonObject): void {
    const payload = objectIn(row.payload);
    const place = { ...this.session, time: timeOf(row.timestamp), id: stringOrUndefined(payload.id) };
    const cwd = stringOrUndefined(payload.cwd);
    if (row.type === "session_meta") {
      const subagent = objectIn(payload.source).subagent === undefined ? undefined : "subagent";
      this.session = { cwd, branch: stringOrUndefined(objectIn(payload.git).branch), subagent };
    } else if (row.type === "turn_context") this.session = { ...this.session, cwd };
    else if (row.type === "event_msg") this.readEvent(payload, place);
    else if (row.type === "response_item") this.readItem(payload, place);
  }

  private readEvent(event: JsonObject, place: RowPlace): void {
    const item = objectIn(event.item);
    if (event.type === "task_complete") this.releaseReply(true);
    else if (event.type === "user_message") this.addPrompt(textIn(event.message), place);
    else if (event.type !== "item_completed") return;
    if (item.type === "UserMessage") this.addPrompt(textIn(item.content), place);
    if (item.type === "CommandExecution") this.readCommand(item, place);
    if (item.type === "FileChange" && !this.openCalls.has(item.id)) this.readFileChange(item, place);
  }

  /** It has the exit code even where a hook replaced the result, and covers commands that a script of the model's ran. */
  private readCommand(item: JsonObject, place: RowPlace): void {
    const { id, command, cwd, exit_code: code, status, aggregated_output } = item;
    if (!this.openCalls.has(id))
      this.addCall(id, codexCalls("shell", { command }, stringOrUndefined(id)), folderOf(cwd));
    const ending = { failed: code !== 0, wasRefused: status === "declined" };
    this.addResult(id, { ...ending, text: textIn(aggregated_output) }, place);
  }

  /** A patch that a script of the model's applied has no call of its own in the rollout. */
  private readFileChange({ id, changes, status }: JsonObject, place: RowPlace): void {
    const input = Object.entries(objectIn(changes))
      .map(([path, change]) => sectionOf(path, objectIn(change)))
      .join("\n");
    this.addCall(id, codexCalls("apply_patch", { input }, stringOrUndefined(id)));
    this.addResult(id, { failed: status !== "completed", wasRefused: status === "declined" }, place);
  }

  private readItem(item: JsonObject, place: RowPlace): void {
    if (item.type === "message" && item.role === "assistant") this.addReply(textIn(item.content, ""), place);
    else if (item.type === "function_call" || item.type === "custom_tool_call") this.readCall(item);
    else if (item.type === "function_call_output" || item.type === "custom_tool_call_output")
      this.readOutput(item, place);
  }

  private readCall({ name, call_id: id, input: text, arguments: json }: JsonObject): void {
    const input = text === undefined ? objectIn(parseJsonOrUndefined(textIn(json))) : { input: text };
    if (name === "write_stdin")
      return void this.polls.set(id, this.running.get(textIn(JSON.stringify(input.session_id))));
    const calls = codexCalls(textIn(name), input, stringOrUndefined(id));
    const line = calls[0]?.kind === "shell" ? calls[0].line : "";
    const { cwd } = this.session;
    this.addCall(
      id,
      PATCH_IN_SHELL.test(line) ? codexCalls("apply_patch", { input: line }, stringOrUndefined(id)) : calls,
      cwd && resolve(cwd, textIn(input.workdir)),
    );
  }

  private readOutput({ call_id, output }: JsonObject, place: RowPlace): void {
    const id = this.polls.get(call_id) ?? call_id;
    this.polls.delete(call_id);
    const given = textIn(output);
    // Older releases wrap the output in JSON.
    const wrapped = given.startsWith('{"output":')
      ? objectIn(parseJsonOrUndefined(given))
      : { output: given };
    const text = textIn(wrapped.output);
    const [header = ""] = text.split("\nOutput:\n", 1);
    const [, process] = STILL_RUNNING.exec(header) ?? [];
    if (process) return void this.running.set(process, id);
    const code = objectIn(wrapped.metadata).exit_code ?? EXIT_CODE.exec(header)?.[1];
    const wasRefused = NEVER_RAN.test(text);
    const failed = wasRefused || (code !== undefined && Number(code) !== 0);
    this.addResult(id, { text, failed, wasRefused, isUnfinished: code === undefined }, place);
  }
}

/** One file's change, as it would stand in a patch. */
function sectionOf(path: string, { type, content, unified_diff }: JsonObject): string {
  if (type === "add") return `*** Add File: ${path}\n${textIn(content).trimEnd().replace(/^/gm, "+")}`;
  return type === "delete" ? `*** Delete File: ${path}` : `*** Update File: ${path}\n${textIn(unified_diff)}`;
}

function folderOf(cwd: unknown): string | undefined {
  try {
    return fileURLToPath(textIn(cwd));
  } catch {
    return stringOrUndefined(cwd);
  }
}
