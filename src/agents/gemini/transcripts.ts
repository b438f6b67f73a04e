import { join, resolve } from "node:path";
import { type JsonObject, stringOrUndefined } from "../../engine/json";
import type { TranscriptFormat } from "../adapter";
import { objectIn, objectsIn, textIn } from "../shared/json";
import { type RowPlace, timeOf, TurnReader } from "../shared/transcript-reader";
import { asMaskedResult } from "../shared/events";
import { geminiHome } from "./home";
import { endingOf, geminiCalls, withoutHookContext } from "./tools";

/** The first message is Gemini CLI's own, and the only one that names the folder. */
const SESSION_CONTEXT = "<session_context>";
const FOLDER = /^- \*\*Workspace Directories:\*\*\n +- (.+)$/m;
const NEVER_RAN = /^Tool execution (?:blocked|denied)/;

export const geminiTranscripts: TranscriptFormat = {
  folder: () => join(geminiHome(), "tmp"),
  createReader: (wanted) => new ChatReader(wanted),
};

/** A message is written again, whole, each time that one of its calls gets further. */
class ChatReader extends TurnReader {
  private cwd?: string;
  private subagent?: string;
  private readonly seen = new Set<unknown>();

  protected readRow(row: JsonObject): void {
    if (row.kind === "subagent" && "projectHash" in row) this.subagent = "subagent";
    if (typeof row.id !== "string" || !("content" in row)) return;
    const place = { id: row.id, time: timeOf(row.timestamp), cwd: this.cwd, subagent: this.subagent };
    const text = textIn(row.content, "");
    if (row.type === "user" && this.isNew(row.id)) {
      if (text.startsWith(SESSION_CONTEXT)) this.cwd = FOLDER.exec(text)?.[1];
      else this.addPrompt(withoutHookContext(text), place);
    }
    if (row.type !== "gemini") return;
    if (text !== "" && this.isNew(row.id)) this.addReply(text, place);
    for (const call of objectsIn(row.toolCalls)) this.readCall(call, place);
  }

  private readCall({ id, name, args, status, result, timestamp }: JsonObject, place: RowPlace): void {
    const hasEnded = status === "success" || status === "error" || status === "cancelled";
    if (!hasEnded || !this.isNew(id)) return;
    const input = objectIn(args);
    const { output, error } = objectIn(objectIn(objectsIn(result)[0]?.functionResponse).response);
    const text = withoutHookContext(textIn(output ?? error));
    // A masked result is stored as an error.
    const hasError = status !== "success" && !text.startsWith(asMaskedResult(""));
    const wasRefused = status === "cancelled" || (hasError && NEVER_RAN.test(text));
    const workdir = name === "run_shell_command" ? textIn(input.dir_path) : "";
    this.addCall(
      id,
      geminiCalls(textIn(name), input, stringOrUndefined(id)),
      this.cwd && resolve(this.cwd, workdir),
    );
    const ending = { ...endingOf(textIn(name), text, hasError), wasRefused };
    this.addResult(id, ending, {
      ...place,
      id: stringOrUndefined(id),
      time: timeOf(timestamp) ?? place.time,
    });
  }

  private isNew(id: unknown): boolean {
    return !this.seen.has(id) && Boolean(this.seen.add(id));
  }
}
