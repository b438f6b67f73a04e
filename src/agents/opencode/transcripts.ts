import { resolve } from "node:path";
import { type JsonObject, parseJsonOrUndefined, stringOrUndefined } from "../../engine/json";
import type { TranscriptFormat } from "../adapter";
import { objectIn, textIn } from "../shared/json";
import { type RowPlace, timeOf, TurnReader } from "../shared/transcript-reader";
import { SessionDatabase } from "./database";
import { opencodeData } from "./home";
import { endingOf, opencodeCalls, workdirOf } from "./tools";

const database = new SessionDatabase();

export const opencodeTranscripts: TranscriptFormat = {
  folder: opencodeData,
  find: (path) => database.list(path),
  async *linesOf(session) {
    const rows = await database.rowsOf(session);
    yield rows.map((row) => ({ bytes: Buffer.from(JSON.stringify(row)) }));
  },
  createReader: (wanted) => new PartReader(wanted),
};

/** Each row is one part of a message, as `SessionDatabase` selects it. */
class PartReader extends TurnReader {
  protected readRow({ id, time, directory, parent, role, isSummary, part: json }: JsonObject): void {
    const part = objectIn(parseJsonOrUndefined(stringOrUndefined(json)));
    const place = {
      id: stringOrUndefined(id),
      time: timeOf(time),
      cwd: stringOrUndefined(directory),
      subagent: parent ? "subagent" : undefined,
    };
    if (part.type === "tool") this.readCall(part, place);
    if (part.type !== "text" || isSummary) return;
    if (role === "assistant") this.addReply(textIn(part.text), place);
    // A request for a redraft follows the last reply of a turn, too.
    else if (part.synthetic === true) this.releaseReply(true);
    else this.addPrompt(textIn(part.text), place);
  }

  private readCall({ tool, callID, state, exit }: JsonObject, place: RowPlace): void {
    const { status, input, output, error } = objectIn(state);
    const name = textIn(tool);
    const cwd = place.cwd && resolve(place.cwd, textIn(workdirOf(name, input)));
    this.addCall(callID, opencodeCalls(name, objectIn(input), stringOrUndefined(callID)), cwd);
    // A command that fails is still `completed`, so one that is not never ran.
    const ending =
      status === "completed"
        ? endingOf(name, textIn(output), { exit })
        : { text: textIn(error), failed: true, wasRefused: name === "bash" };
    this.addResult(callID, ending, place);
  }
}
