import type { Chunk, StepResult } from "./api";

/** Releasing no text at all makes the client ask again, and then end the turn with no answer. */
const EMPTIED = "[Copydesk removed all of this text.]";

type TextChunk = Extract<Chunk, { text: string }>;
type Review = (draft: string) => Promise<string>;

/** Adds a chunk to those held. A block's text arrives as an unbroken run of chunks, and is held as one. */
export function hold(held: Chunk[], chunk: Chunk): void {
  const last = held.at(-1);
  if (chunk.kind === "text" && last?.kind === "text" && last.index === chunk.index) {
    held[held.length - 1] = { ...last, text: last.text + chunk.text };
  } else {
    held.push(chunk);
  }
}

/** The chunks to release in place of those held, with each text reviewed. */
export async function reviewed(held: readonly Chunk[], result: StepResult, review: Review): Promise<Chunk[]> {
  const hasStop = held.some(({ kind }) => kind === "stop");
  if (!hasStop && result.answer && !wasCutAfter(held, result)) return reviewedWhole(held, result, review);

  const released: Chunk[] = [];
  let isEdited = false;
  for (const [i, chunk] of held.entries()) {
    if (chunk.kind !== "text") {
      // A thinking block's signature covers what came before it. Its opaque chunks hold the block too,
      // and are all there is of one that is not shown. The client supplies the rest of them again.
      const isStale =
        chunk.kind === "thinking" || (chunk.kind === "engine" && hasStop && !result.serverToolUses);
      if (chunk.kind === "stop") isEdited = false;
      if (!isEdited || !isStale) released.push(chunk);
    } else if (!isAbandoned(chunk, held.slice(i + 1), result)) {
      const text = chunk.text.trim() === "" ? chunk.text : await review(chunk.text);
      isEdited ||= text !== chunk.text;
      released.push({ ...chunk, text: text === chunk.text || text.trim() !== "" ? text : EMPTIED });
    }
  }
  return released;
}

/** When a stream breaks off, the client drops the block that was open, and may start the response again. */
function isAbandoned({ index, text }: TextChunk, later: readonly Chunk[], result: StepResult): boolean {
  return !result.answer.includes(text) || later.some((chunk) => "index" in chunk && chunk.index <= index);
}

/** Whether the answer is the finished blocks of a stream that broke off in a later block. */
function wasCutAfter(held: readonly Chunk[], { answer }: StepResult): boolean {
  const finished = held.slice(
    0,
    held.findLastIndex(({ kind }) => kind !== "engine"),
  );
  return textOf(finished) === answer;
}

export function textOf(chunks: readonly Chunk[]): string {
  return chunks.map((chunk) => (chunk.kind === "text" ? chunk.text : "")).join("");
}

/**
 * When streaming fails, the client fetches the response whole, and it arrives as one last opaque chunk.
 * To change its text, the mod has to stream the response itself.
 */
async function reviewedWhole(held: readonly Chunk[], result: StepResult, review: Review): Promise<Chunk[]> {
  const opaque = held.filter(({ kind }) => kind === "engine");
  const text = await review(result.answer);
  if (text === result.answer) return textOf(held) === text ? [...held] : opaque;
  const calls = result.toolUses.flatMap(({ name, input }, i): Chunk[] => [
    { kind: "tool", index: i + 1, name, id: `toolu_${crypto.randomUUID().replaceAll("-", "")}` },
    { kind: "input", index: i + 1, json: JSON.stringify(input) },
  ]);
  return [
    ...opaque.slice(0, -1),
    { kind: "text", index: 0, text: text.trim() === "" ? EMPTIED : text },
    ...calls,
    { kind: "stop", stopReason: result.stopReason, usage: result.usage },
  ];
}
