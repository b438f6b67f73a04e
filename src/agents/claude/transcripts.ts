import { join } from "node:path";
import type { AgentEvent, EventType } from "../../engine/events/event";
import type { ToolCall } from "../../engine/events/tool";
import { isJsonObject, type JsonObject, stringOrUndefined } from "../../engine/json";
import type { PastEvents, TranscriptFormat, TranscriptReader } from "../adapter";
import { timeOf } from "../shared/transcript-reader";
import { lastRequestIn } from "./context-use";
import { isMachineTurn, resultKeys, toolCallOf } from "./tools";

const MOST_BLOCKS = 50;
/** The client writes these as if the user had sent them. */
const NO_PROMPT = /^\s*(?:<local-command-|<bash-std|\[Request interrupted)/;

export const claudeTranscripts: TranscriptFormat = {
  folder: (configDir) => join(configDir, "projects"),
  subagentFolder: (path) => join(path.replace(/\.jsonl$/, ""), "subagents"),
  createReader: (wanted) => new RowReader(wanted),
  lastRequest: lastRequestIn,
};

type Place = Pick<PastEvents, "cwd" | "branch">;

/** The rows of one response that have been read so far. */
interface OpenResponse {
  readonly id?: string;
  readonly texts: readonly string[];
  readonly time?: Date;
  readonly place: Place;
  readonly subagent?: string;
  readonly endsTurn: boolean;
}

/** A call whose result has not been read yet. */
interface OpenCall extends Pick<OpenResponse, "time" | "place" | "subagent"> {
  readonly call: ToolCall;
}

/** Each content block is a row, and the rows of a response share its id. */
class RowReader implements TranscriptReader {
  private response?: OpenResponse;
  private readonly results: PastEvents[] = [];
  private readonly openCalls = new Map<unknown, OpenCall>();
  private readonly wantsSteps: boolean;
  private hasReadCalls = false;

  constructor(private readonly wanted: readonly EventType[]) {
    this.wantsSteps = wanted.some((type) => type !== "reply");
  }

  get hasOpenCalls(): boolean {
    return this.openCalls.size > 0;
  }

  read(line: Buffer): PastEvents[] {
    if (!this.mayBeWanted(line)) return [];
    const row: unknown = JSON.parse(line.toString().trim());
    if (!isJsonObject(row) || !isJsonObject(row.message)) return [];
    if (row.type === "assistant") return this.readResponseRow(row, row.message);
    if (row.type !== "user" || !this.wantsSteps) return [];
    const blocks = blocksIn(row.message);
    const results = blocks.filter(({ type }) => type === "tool_result");
    const entries = results.length > 0 ? this.readResults(row, results) : this.readPrompt(row, blocks);
    if (entries.length === 0) return [];
    // A tool's result can lie between two rows of one response. It is given after that response's text.
    if (results.length === 0 || !this.response || !this.wanted.includes("reply"))
      return [...this.endResponse(), ...entries];
    this.results.push(...entries);
    return [];
  }

  end(): PastEvents[] {
    return [...this.endResponse(), ...this.dropOpenCalls()];
  }

  /** A call that has no result by the next prompt will never get one. It was tried, and is not known to have run. */
  private dropOpenCalls(): PastEvents[] {
    const calls = [...this.openCalls.values()];
    this.openCalls.clear();
    return calls.map(({ call, subagent, time, place }) => ({
      events: [{ type: "tool-result", call, subagent, wasRefused: true }],
      id: call.id,
      time,
      ...place,
    }));
  }

  private endResponse(): PastEvents[] {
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

  /** Most of a transcript is tools' output, which replies and prompts do not need. */
  private mayBeWanted(line: Buffer): boolean {
    if (this.wanted.includes("tool-result")) return line.includes('"user"') || line.includes('"assistant"');
    const mayBePrompt = this.wantsSteps && line.includes('"user"') && !line.includes('"tool_use_id"');
    return mayBePrompt || (this.wanted.includes("reply") && line.includes('"assistant"'));
  }

  private readResponseRow(row: JsonObject, message: JsonObject): PastEvents[] {
    // The client writes its own errors as if the model had said them.
    if (message.model === "<synthetic>" || row.isApiErrorMessage === true) return [];
    const id = stringOrUndefined(message.id);
    const finished = id !== undefined && id === this.response?.id ? [] : this.endResponse();

    const blocks = blocksIn(message);
    const calls = blocks.filter(({ type }) => type === "tool_use");
    for (const { id: callId, name, input } of this.wanted.includes("tool-result") ? calls : [])
      this.openCalls.set(callId, {
        call: toolCallOf(String(name), isJsonObject(input) ? input : {}, stringOrUndefined(callId)),
        time: timeOf(row.timestamp),
        place: placeOf(row),
        subagent: subagentOf(row),
      });

    this.hasReadCalls ||= calls.length > 0;
    const texts = new Set([...(this.response?.texts ?? []), ...textsIn(blocks)]);
    const callsTool = message.stop_reason === "tool_use" || calls.length > 0;
    this.response = {
      id,
      texts: [...texts].slice(0, MOST_BLOCKS),
      time: timeOf(row.timestamp),
      place: placeOf(row),
      subagent: subagentOf(row),
      endsTurn: !callsTool && row.isSidechain !== true,
    };
    return finished;
  }

  /** A result's own row has the folder and the branch after the command, so those of its call are given. */
  private readResults(row: JsonObject, results: readonly JsonObject[]): PastEvents[] {
    return results.flatMap((result): PastEvents[] => {
      const { call, place } = this.openCalls.get(result.tool_use_id) ?? {};
      this.openCalls.delete(result.tool_use_id);
      if (!call) return [];
      const keys = resultKeys(call, textsIn(blocksIn(result)).join("\n"), result.is_error === true);
      const wasRefused = keys.wasRefused === true || "toolDenialKind" in row;
      const event = { type: "tool-result", call, subagent: subagentOf(row), ...keys, wasRefused } as const;
      return [
        {
          events: [event],
          id: call.id,
          time: timeOf(row.timestamp),
          ...place,
          fileBefore: fileBeforeIn(row),
        },
      ];
    });
  }

  private readPrompt(row: JsonObject, blocks: readonly JsonObject[]): PastEvents[] {
    const entryOf = (event: AgentEvent): PastEvents[] => [
      { events: [event], id: stringOrUndefined(row.uuid), time: timeOf(row.timestamp), ...placeOf(row) },
    ];
    const text = textsIn(blocks).join("\n");
    // A summary at the start of a file stands for a session that is in another.
    if (row.isCompactSummary === true)
      return this.hasReadCalls ? [] : entryOf({ type: "session-start", lostContext: true });
    if (subagentOf(row) || row.isMeta === true || NO_PROMPT.test(text)) return [];
    return [...this.dropOpenCalls(), ...entryOf({ type: "prompt", text, isTyped: !isMachineTurn(text) })];
  }
}

function fileBeforeIn({ toolUseResult: result }: JsonObject): PastEvents["fileBefore"] {
  if (!isJsonObject(result)) return undefined;
  return result.type === "create" ? null : stringOrUndefined(result.originalFile);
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

function placeOf({ cwd, gitBranch }: JsonObject): Place {
  return { cwd: stringOrUndefined(cwd), branch: stringOrUndefined(gitBranch) };
}
