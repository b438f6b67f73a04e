import { type JsonObject, stringOrUndefined } from "../../engine/json";
import type { TranscriptFormat } from "../adapter";
import { objectIn, textIn } from "../shared/json";
import { type RowPlace, timeOf, TurnReader } from "../shared/transcript-reader";
import { sessionsFolder } from "./home";
import { copilotCalls, endingOf, isNotification } from "./tools";

export const copilotTranscripts: TranscriptFormat = {
  folder: sessionsFolder,
  createReader: (wanted) => new EventReader(wanted),
};

/** Each row is one event. Those of subagents are in the same file. */
class EventReader extends TurnReader {
  private session: Pick<RowPlace, "cwd" | "branch"> = {};

  protected readRow(row: JsonObject): void {
    const data = objectIn(row.data);
    const { toolCallId: callId } = data;
    const place = {
      ...this.session,
      id: stringOrUndefined(row.id),
      time: timeOf(row.timestamp),
      subagent: stringOrUndefined(row.agentId ?? data.parentToolCallId),
    };
    switch (row.type) {
      case "session.start":
      case "session.resume":
        return this.moveTo(objectIn(data.context));
      case "session.context_changed":
        return this.moveTo(data);
      case "user.message":
        return isNotification(textIn(data.content)) ? undefined : this.addPrompt(textIn(data.content), place);
      case "assistant.message":
        return this.addReply(textIn(data.content), place);
      case "tool.execution_start":
        return this.addCall(
          callId,
          copilotCalls(textIn(data.toolName), data.arguments, stringOrUndefined(callId)),
        );
      case "tool.execution_complete": {
        const { message, code } = objectIn(data.error);
        const ending =
          data.success === true
            ? endingOf(this.openCalls.get(callId)?.calls[0]?.name, textIn(objectIn(data.result).content))
            : { text: textIn(message), failed: true, wasRefused: code === "denied" || code === "rejected" };
        return this.addResult(callId, ending, place);
      }
    }
  }

  private moveTo({ cwd, branch }: JsonObject): void {
    this.session = { cwd: stringOrUndefined(cwd) ?? this.session.cwd, branch: stringOrUndefined(branch) };
  }
}
