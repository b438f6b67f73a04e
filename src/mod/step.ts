import type { Chunk, StepResult, Stream } from "./api";
import { hold, reviewed, textOf } from "./held-response";
import type { Reviewer } from "./reviewer";

/** Streams a response up to its first text, holds the rest until it ends, and releases it reviewed. */
export async function* reviewStep(
  stream: Stream,
  reviewer: Reviewer,
  signal: AbortSignal,
): AsyncGenerator<Chunk, StepResult> {
  // The host is found, or started, while the request is on its way.
  const policy = reviewer.policy();
  const held: Chunk[] = [];
  let isHolding = false;
  try {
    for await (const chunk of stream) {
      if ((await policy).mode === "pass") {
        yield chunk;
        continue;
      }
      hold(held, chunk);
      if (chunk.kind === "text" && !isHolding) reviewer.status("Copydesk is checking the reply…");
      isHolding ||= chunk.kind === "text";
      // The latest opaque chunk waits, because it may turn out to be a whole response.
      if (!isHolding) yield* held.splice(0, chunk.kind === "engine" ? held.length - 1 : held.length);
    }
    const result = await stream.result;
    if (held.length === 0) return result;

    const released = signal.aborted ? [] : await reviewed(held, result, (draft) => reviewer.review(draft));
    // After Esc nothing held is shown, whether or not it was reviewed.
    if (signal.aborted) return { ...result, answer: "" };
    yield* released;
    return { ...result, answer: textOf(released) || result.answer };
  } finally {
    if (isHolding) reviewer.status(undefined);
  }
}
