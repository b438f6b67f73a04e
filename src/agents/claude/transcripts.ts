import { join } from "node:path";
import type { AgentEvent, EventType } from "../../engine/events/event";
import type { ToolCall } from "../../engine/events/tool";
import { isJsonObject, type JsonObject, stringOrUndefined } from "../../engine/json";
import type { PastEvents, TranscriptFormat, TranscriptReader } from "../adapter";
import { lastRequestIn } from "./context-use";
import { isMachineTurn, resultKeys, toolCallOf } from "./tools";

const MOST_BLOCKS = 50;
/** A time outside these is a broken clock's, and would stretch a chart over centuries. */
const [EARLIEST, LATEST] = [Date.UTC(2020), Date.UTC(2100)];
/** The client writes these as if the user had sent them. */
const NO_PROMPT = /^\s*(?:<local-command-|<bash-std|\[Request interrupted)/;

export const claudeTranscripts: TranscriptFormat = {
  folder: (configDir) => join(configDir, "projects"),
  subagentFolder: (path) => join(path.replace(/\.jsonl$/, ""), "subagents"),
  createReader: (wanted) => new RowReader(wanted),
  lastRequest: lastRequestIn,
};

/** The rows of one response that have been read so far. */
interface OpenResponse {
  readonly id?: string;
  readonly texts: readonly string[];
  readonly time?: Date;
  readonly place: Pick<PastEvents, "cwd" | "branch">;
  readonly subagent?: string;
  readonly endsTurn: boolean;
}

/** Each content block is a row, and the rows of a response share its id. */
class RowReader implements TranscriptReader {
  private response?: OpenResponse;
  private readonly results: PastEvents[] = [];
  private readonly openCalls = new Map<unknown, ToolCall>();
  private readonly wantsSteps: boolean;
  private hasReadCalls = false;

  constructor(private readonly wanted: readonly EventType[]) {
    this.wantsSteps = wanted.some((type) => type !== "reply");
  }

  get hasOpenCalls(): boolean {
    return this.openCalls.size > 0;
  }

  read(line: Buffer): PastEvents[] {
    // Most of a transcript is tools' output, which replies do not need.
    if (!line.includes('"assistant"') && !(this.wantsSteps && line.includes('"user"'))) return [];
    const row: unknown = JSON.parse(line.toString().trim());
    if (!isJsonObject(row) || !isJsonObject(row.message)) return [];
    if (row.type === "assistant") return this.readResponseRow(row, row.message);
    const events =
      row.type === "user" && this.wantsSteps ? this.eventsOfUserRow(row, blocksIn(row.message)) : [];
    if (events.length === 0) return [];
    const entry = { events, time: timeOf(row), ...placeOf(row) };
    // A tool's result can lie between two rows of one response. It is given after that response's text.
    if (events[0]?.type !== "tool-result" || !this.response || !this.wanted.includes("reply"))
      return [...this.end(), entry];
    this.results.push(entry);
    return [];
  }

  end(): PastEvents[] {
    const { id, time, place, subagent, texts = [], endsTurn = false } = this.response ?? {};
    this.response = undefined;
    const events = texts.map((text, i): AgentEvent => ({
      type: "reply",
      text,
      isLast: endsTurn && i === texts.length - 1,
      redraftsMade: 0,
      subagent,
    }));
    const replies =
      events.length > 0 && this.wanted.includes("reply") ? [{ id, time, events, ...place }] : [];
    return [...replies, ...this.results.splice(0)];
  }

  private readResponseRow(row: JsonObject, message: JsonObject): PastEvents[] {
    // The client writes its own errors as if the model had said them.
    if (message.model === "<synthetic>" || row.isApiErrorMessage === true) return [];
    const id = stringOrUndefined(message.id);
    const finished = id !== undefined && id === this.response?.id ? [] : this.end();

    const blocks = blocksIn(message);
    const calls = blocks.filter(({ type }) => type === "tool_use");
    for (const { id: callId, name, input } of this.wantsSteps ? calls : [])
      this.openCalls.set(
        callId,
        toolCallOf(String(name), isJsonObject(input) ? input : {}, stringOrUndefined(callId)),
      );

    this.hasReadCalls ||= calls.length > 0;
    const texts = new Set([...(this.response?.texts ?? []), ...textsIn(blocks)]);
    const callsTool = message.stop_reason === "tool_use" || calls.length > 0;
    this.response = {
      id,
      texts: [...texts].slice(0, MOST_BLOCKS),
      time: timeOf(row),
      place: placeOf(row),
      subagent: subagentOf(row),
      endsTurn: !callsTool && row.isSidechain !== true,
    };
    return finished;
  }

  private eventsOfUserRow(row: JsonObject, blocks: readonly JsonObject[]): AgentEvent[] {
    const subagent = subagentOf(row);
    const results = blocks.filter(({ type }) => type === "tool_result");
    if (results.length > 0) {
      return results.flatMap((result): AgentEvent[] => {
        const { tool_use_id, is_error } = result;
        const text = textsIn(blocksIn(result)).join("\n");
        const call = this.openCalls.get(tool_use_id);
        this.openCalls.delete(tool_use_id);
        if (!call) return [];
        const keys = resultKeys(call, text, is_error === true);
        return [
          {
            type: "tool-result",
            call,
            subagent,
            ...keys,
            wasRefused: keys.wasRefused === true || "toolDenialKind" in row,
          },
        ];
      });
    }

    const text = textsIn(blocks).join("\n");
    // A summary at the start of a file stands for a session that is in another.
    if (row.isCompactSummary === true)
      return this.hasReadCalls ? [] : [{ type: "session-start", lostContext: true }];
    if (subagent || row.isMeta === true || NO_PROMPT.test(text)) return [];
    // A call that has no result by the next prompt will never get one.
    this.openCalls.clear();
    return [{ type: "prompt", text, isTyped: !isMachineTurn(text) }];
  }
}

function blocksIn({ content }: JsonObject): JsonObject[] {
  return (Array.isArray(content) ? content : [{ type: "text", text: content }]).filter(isJsonObject);
}

function textsIn(blocks: readonly JsonObject[]): string[] {
  return blocks.flatMap(({ type, text }) =>
    type === "text" && typeof text === "string" && text.trim() ? text : [],
  );
}

function subagentOf({ isSidechain, agentId }: JsonObject): string | undefined {
  return isSidechain === true ? (stringOrUndefined(agentId) ?? "subagent") : undefined;
}

function placeOf({ cwd, gitBranch }: JsonObject): Pick<PastEvents, "cwd" | "branch"> {
  return { cwd: stringOrUndefined(cwd), branch: stringOrUndefined(gitBranch) };
}

function timeOf({ timestamp }: JsonObject): Date | undefined {
  const time = typeof timestamp === "string" ? Date.parse(timestamp) : NaN;
  return EARLIEST < time && time < LATEST ? new Date(time) : undefined;
}
