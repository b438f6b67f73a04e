import type { Chunk, StepResult } from "./api";
import type { TextBlock } from "./text-block";
import { opaqueBlocksOf, withoutThinking } from "./thinking";

/** A retry puts at least this many opaque chunks between two tries. So can the citations of one block. */
const CHUNKS_OF_A_RETRY = 3;

const isOpaque = ({ kind }: Chunk): boolean => kind === "engine";

/** Puts a response's chunks through review, and keeps them in an order that the client accepts. */
export class ResponseReview {
  /** All the text that has been released. */
  shown = "";
  /** Opaque and thinking chunks whose fate depends on what comes next. */
  private waiting: Chunk[] = [];
  /** All chunks from one whose fate depends on how the response ends. */
  private deferred?: Chunk[];
  private result?: StepResult;
  private open?: { readonly index: number; readonly block: TextBlock };
  /** The indexes of the blocks that are not opaque, and that of the last text or tool call. */
  private readonly indexes = new Set<number>();
  private lastIndex = -1;
  /** The finished text blocks, as the model wrote them. */
  private finished = "";
  private isEdited = false;
  private hasStopped = false;

  constructor(
    private readonly newBlock: () => TextBlock,
    private readonly isMainAgent: boolean,
  ) {}

  async *take(chunk: Chunk): AsyncGenerator<Chunk> {
    if ("index" in chunk) this.indexes.add(chunk.index);
    if (this.deferred) {
      this.deferred.push(chunk);
      return;
    }
    const { open } = this;
    // Whether a text is the turn's last is known only at the next text, tool call or stop, so thinking waits too.
    const followsText = chunk.kind === "thinking" && (open ? chunk.index > open.index : this.isEdited);
    if (chunk.kind === "engine" || followsText) {
      this.waiting.push(chunk);
      // The latest opaque chunk always waits, because it may turn out to be a whole response.
      if (!open && !this.isEdited) yield* this.waiting.splice(0, this.waiting.length - 1);
      return;
    }

    const continues = this.continuesOpenBlock(chunk);
    if (continues === undefined) return this.defer(chunk);
    const index = chunk.kind === "stop" ? undefined : chunk.index;
    if (open && !continues) {
      // When a stream breaks off, the client drops the block that was open, and may start again.
      const isRetry = index !== undefined && index <= open.index;
      if (!isRetry) yield* this.finish(open, chunk.kind === "stop" && this.endsTurn(chunk.stopReason));
      this.close();
    }

    const known = this.result && opaqueBlocksOf(this.indexes, this.result.serverToolUses?.length ?? 0);
    const kept = this.isEdited ? withoutThinking(this.waiting, this.lastIndex, index, known) : this.waiting;
    if (!kept) return this.defer(chunk);
    this.waiting = [];
    this.lastIndex = index ?? -1;
    yield* kept;

    if (chunk.kind === "text") {
      this.open ??= { index: chunk.index, block: this.newBlock() };
      this.open.block.add(chunk.text);
      if (this.open.block.isUrgent) yield* this.release();
    } else if (chunk.kind !== "thinking" || !this.isEdited) {
      yield chunk;
    }
    if (chunk.kind === "stop") [this.hasStopped, this.isEdited] = [true, false];
  }

  get isDue(): boolean {
    return this.open?.block.isDue === true;
  }

  /** The released part of the block that is being written, as the model wrote it, if a fix has changed that. */
  get originalOfOpenBlock(): string | undefined {
    const { originalOfShown, shown } = this.open?.block ?? {};
    return originalOfShown === shown ? undefined : originalOfShown;
  }

  /** Releases what has passed of the block that is being written. */
  async *release(): AsyncGenerator<Chunk> {
    if (this.open) yield* this.text(this.open.index, await this.open.block.release());
  }

  /** Releases what is left. With no stop chunk, the stream broke off, and `result` says what the client kept. */
  async *end(result: StepResult): AsyncGenerator<Chunk> {
    const { deferred = [] } = this;
    [this.result, this.deferred] = [result, undefined];
    for (const chunk of deferred) yield* this.take(chunk);

    const { open, waiting } = this;
    const unseen = this.hasStopped ? "" : this.pastFinishedBlocks(result.answer);
    const wasCutInThinking = open?.block.written === unseen && !waiting.every(isOpaque);
    if (wasCutInThinking) yield* this.finish(open, false);
    if (unseen !== "" && !wasCutInThinking) yield* this.replaceWhole(unseen, result);
    else yield* this.isEdited ? waiting.filter(isOpaque) : waiting;
  }

  close(): void {
    this.open?.block.clearStatus();
    this.open = undefined;
  }

  /** Undefined if only the finished response can say. */
  private continuesOpenBlock(chunk: Chunk): boolean | undefined {
    const { open, waiting, result } = this;
    if (chunk.kind !== "text" || chunk.index !== open?.index) return false;
    return waiting.length < CHUNKS_OF_A_RETRY || result?.answer.includes(open.block.written + chunk.text);
  }

  private defer(chunk: Chunk): void {
    this.deferred = [chunk];
  }

  private pastFinishedBlocks(answer: string): string {
    return answer.startsWith(this.finished) ? answer.slice(this.finished.length) : answer;
  }

  /**
   * When streaming fails, the client fetches the response whole, and it arrives as one last opaque chunk.
   * To change its text, the mod has to stream the response itself.
   */
  private async *replaceWhole(
    answer: string,
    { toolUses, stopReason, usage }: StepResult,
  ): AsyncGenerator<Chunk> {
    const block = this.newBlock();
    block.written = answer;
    let text = "";
    for await (const piece of block.finish(this.endsTurn(stopReason))) text += piece;
    const opaque = this.waiting.filter(isOpaque);
    if (text === answer) {
      // Or else the open block was whole, and the stream broke off just after it.
      if (this.open?.block.written === answer)
        yield* this.text(this.open.index, answer.slice(this.open.block.shown.length));
      yield* opaque;
      return;
    }
    yield* opaque.slice(0, -1);
    this.shown = "";
    yield* this.text(0, text);
    for (const [i, { name, input }] of toolUses.entries()) {
      yield { kind: "tool", index: i + 1, name, id: `toolu_${crypto.randomUUID().replaceAll("-", "")}` };
      yield { kind: "input", index: i + 1, json: JSON.stringify(input) };
    }
    yield { kind: "stop", stopReason, usage };
  }

  private async *finish(
    { index, block }: { index: number; block: TextBlock },
    isLast: boolean,
  ): AsyncGenerator<Chunk> {
    for await (const piece of block.finish(isLast)) yield* this.text(index, piece);
    this.finished += block.written;
    this.isEdited ||= block.shown !== block.written;
  }

  private *text(index: number, text: string): Generator<Chunk> {
    this.shown += text;
    if (text !== "") yield { kind: "text", index, text };
  }

  private endsTurn(stopReason: string | null): boolean {
    return this.isMainAgent && (stopReason === "end_turn" || stopReason === "stop_sequence");
  }
}
