import type { Chunk } from "./api";

// A thinking block's signature covers what came before it, so after an edit all later thinking has to go.
// The client does not say what an opaque chunk holds. It is told here from the indexes of the blocks around it.

/** Opaque chunks that end a block, and a thinking block, which has its signature too. One starts a block. */
const CLOSING = { block: 2, thinking: 3 };

/** The block on one side of a run of opaque chunks. There is none past the response's last. */
interface Neighbour {
  readonly index?: number;
  readonly isThinking?: boolean;
}

/** What the finished response says about the blocks that came only as opaque chunks. */
export interface OpaqueBlocks {
  /** An even number of them in a row are calls and results of server tools, with no hidden thinking among them. */
  readonly evenRunsAreServerTools: boolean;
  /** Those after the last block that the mod can read are server tools. */
  readonly endsWithServerTools: boolean;
}

/** `indexes` are those of the blocks that the mod can read. Each use of a server tool is two blocks. */
export function opaqueBlocksOf(indexes: ReadonlySet<number>, serverToolUses: number): OpaqueBlocks {
  const sorted = [...indexes].sort((a, b) => a - b);
  const runs = sorted.map((index, i) => index - (sorted[i - 1] ?? -1) - 1);
  const pairs = runs.reduce((sum, length) => sum + Math.floor(length / 2), 0);
  return { evenRunsAreServerTools: pairs <= serverToolUses, endsWithServerTools: pairs < serverToolUses };
}

/**
 * The opaque and thinking chunks between two blocks, without the thinking. Undefined if that cannot be
 * told before the response is finished. Where hidden thinking and server tools cannot be told apart, both go.
 */
export function withoutThinking(
  chunks: readonly Chunk[],
  fromIndex: number,
  toIndex: number | undefined,
  known?: OpaqueBlocks,
): Chunk[] | undefined {
  const runs: (Chunk[] | undefined)[] = [];
  let left: Neighbour = { index: fromIndex };
  let run: Chunk[] = [];
  for (const chunk of chunks) {
    if (chunk.kind !== "thinking") {
      run.push(chunk);
      continue;
    }
    const right = { index: chunk.index, isThinking: true };
    runs.push(keptOfRun(run, left, right, known));
    [left, run] = [right, []];
  }
  runs.push(keptOfRun(run, left, { index: toIndex }, known));
  return runs.includes(undefined) ? undefined : runs.flatMap((each) => each ?? []);
}

function keptOfRun(
  run: readonly Chunk[],
  left: Neighbour,
  right: Neighbour,
  known: OpaqueBlocks | undefined,
): Chunk[] | undefined {
  if (right.index === left.index) return left.isThinking ? [] : [...run];
  // The indexes start again when the client retries, and it makes up for chunks that are missing.
  if (right.index !== undefined && right.index < (left.index ?? 0)) return [];
  const closing = left.isThinking ? CLOSING.thinking : CLOSING.block;
  const isFree = holdsNoThinking(
    right.index === undefined ? undefined : right.index - (left.index ?? 0) - 1,
    run.length > closing,
    known,
  );
  if (isFree === undefined) return undefined;
  if (!isFree) return left.isThinking ? [] : run.slice(0, closing);
  return run.slice(left.isThinking ? closing : 0, right.isThinking ? -1 : undefined);
}

/** `blocks` is how many lie wholly in the run, which is not known at the response's end. */
function holdsNoThinking(
  blocks: number | undefined,
  hasMoreThanClosing: boolean,
  known: OpaqueBlocks | undefined,
): boolean | undefined {
  if (blocks === undefined) return !hasMoreThanClosing || known?.endsWithServerTools;
  if (blocks === 0) return true;
  return blocks % 2 === 0 && known?.evenRunsAreServerTools;
}
