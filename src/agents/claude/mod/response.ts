import type { Chunk, StepResult } from "./api";
import type { TextBlock } from "./text-block";

/** A retry puts at least this many opaque chunks between two tries. Fewer are a part of one block. */
const CHUNKS_OF_A_RETRY = 3;

const isOpaque = ({ kind }: Chunk): boolean => kind === "engine";

/** Puts a response's chunks through review, and keeps them in an order that the client accepts. */
export class Response {
  /** All the text that has been released. */
  shown = "";
  /** Opaque and thinking chunks whose fate depends on what comes next. */
  private waiting: Chunk[] = [];
  private open?: { readonly index: number; readonly block: TextBlock };
  /** The finished text blocks, as the model wrote them. */
  private finished = "";
  private isEdited = false;
  private hasStopped = false;

  constructor(
    private readonly newBlock: () => TextBlock,
    private readonly isMainAgent: boolean,
  ) {}

  async *take(chunk: Chunk): AsyncGenerator<Chunk> {
    const { open } = this;
    if (chunk.kind === "engine" || (chunk.kind === "thinking" && open && chunk.index > open.index)) {
      this.waiting.push(chunk);
      // The latest opaque chunk always waits, because it may turn out to be a whole response.
      if (!open && !this.isEdited) yield* this.waiting.splice(0, this.waiting.length - 1);
      return;
    }
    const continues =
      chunk.kind === "text" && chunk.index === open?.index && this.waiting.length < CHUNKS_OF_A_RETRY;
    if (open && !continues) {
      // When a stream breaks off, the client drops the block that was open, and may start again.
      const isRetry = chunk.kind !== "stop" && chunk.index <= open.index;
      if (!isRetry) yield* this.finish(open, chunk.kind === "stop" && this.endsTurn(chunk.stopReason));
      this.close();
    }
    // A thinking block's signature covers what came before it. Its opaque chunks hold the block too, and are
    // all there is of one that is not shown. So after an edit they all go, and the client makes up the rest.
    const waited = this.waiting.splice(0);
    if (!this.isEdited) yield* waited;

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

  /** Releases what has passed of the block that is being written. */
  async *release(): AsyncGenerator<Chunk> {
    if (this.open) yield* this.text(this.open.index, await this.open.block.release());
  }

  /** Releases what is left. With no stop chunk, the stream broke off, and `result` says what the client kept. */
  async *end(result: StepResult): AsyncGenerator<Chunk> {
    const { open, waiting, finished } = this;
    const unseen = this.hasStopped
      ? ""
      : result.answer.startsWith(finished)
        ? result.answer.slice(finished.length)
        : result.answer;
    const wasCutInThinking = open?.block.written === unseen && !waiting.every(isOpaque);
    if (wasCutInThinking) yield* this.finish(open, false);
    if (unseen !== "" && !wasCutInThinking) yield* this.replaceWhole(unseen, result);
    else yield* this.isEdited ? waiting.filter(isOpaque) : waiting;
  }

  close(): void {
    this.open?.block.clearStatus();
    this.open = undefined;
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
    const text = await block.finish(this.endsTurn(stopReason));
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
    if (block.hasCleanStartToKeep) yield* this.text(index, await block.release());
    yield* this.text(index, await block.finish(isLast));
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
