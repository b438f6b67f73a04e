import type { AgentEvent, EventType } from "../../engine/events/event";
import type { ToolCall } from "../../engine/events/tool";
import { isJsonObject, type JsonObject } from "../../engine/json";
import type { PastEvents, TranscriptReader } from "../adapter";
import { type Ending, resultEvents, typedPrompt } from "./events";

/** A time outside these is a broken clock's, and would stretch a chart over centuries. */
const [EARLIEST, LATEST] = [Date.UTC(2020), Date.UTC(2100)];

/** Where and when a row was written, and by whom. */
export interface RowPlace extends Omit<PastEvents, "events"> {
  readonly subagent?: string;
}

/** From an ISO time, or from milliseconds since 1970. */
export function timeOf(value: unknown): Date | undefined {
  const time = typeof value === "string" ? Date.parse(value) : typeof value === "number" ? value : NaN;
  return EARLIEST < time && time < LATEST ? new Date(time) : undefined;
}

/** Pairs calls with their results, and finds which reply ends a turn. An agent's reader says what each row is. */
export abstract class TurnReader implements TranscriptReader {
  protected readonly openCalls = new Map<unknown, { calls: readonly ToolCall[]; cwd?: string }>();
  private readonly entries: PastEvents[] = [];
  /** Only the next row says whether it was the last of its turn. */
  private heldReply?: RowPlace & { readonly text: string };

  constructor(private readonly wanted: readonly EventType[]) {}

  get hasOpenCalls(): boolean {
    return this.openCalls.size > 0;
  }

  read(line: Buffer): PastEvents[] {
    const text = line.toString().trim();
    const row: unknown = text === "" ? undefined : JSON.parse(text);
    if (isJsonObject(row)) this.readRow(row);
    return this.entries.splice(0);
  }

  end(): PastEvents[] {
    this.releaseReply(true);
    return this.entries.splice(0);
  }

  protected abstract readRow(row: JsonObject): void;

  protected addPrompt(text: string, place: RowPlace): void {
    if (place.subagent || text.trim() === "") return;
    this.releaseReply(true);
    // A call that has no result by the next prompt will never get one.
    this.openCalls.clear();
    this.add(typedPrompt(text), place);
  }

  protected addReply(text: string, place: RowPlace): void {
    if (text.trim() === "") return;
    this.releaseReply(false);
    this.heldReply = { ...place, text };
  }

  protected addCall(id: unknown, calls: readonly ToolCall[], cwd?: string): void {
    this.releaseReply(false);
    this.openCalls.set(id, { calls, cwd });
  }

  protected addResult(id: unknown, ending: Ending, place: RowPlace): void {
    const { calls = [], cwd = place.cwd } = this.openCalls.get(id) ?? {};
    this.openCalls.delete(id);
    this.add(resultEvents(calls, { ...ending, subagent: place.subagent }), { ...place, cwd });
  }

  /** Gives out the reply that is being held. */
  protected releaseReply(endsTurn: boolean): void {
    if (!this.heldReply) return;
    const { text, ...place } = this.heldReply;
    const { subagent } = place;
    this.heldReply = undefined;
    this.add([{ type: "reply", text, isLast: endsTurn && !subagent, redraftsMade: 0, subagent }], place);
  }

  private add(given: readonly AgentEvent[], { id, time, cwd, branch }: RowPlace): void {
    const events = given.filter(({ type }) => this.wanted.includes(type));
    if (events.length > 0) this.entries.push({ events, id, time, cwd, branch });
  }
}
