import type { Chunk, NextStep, Step, StepResult } from "./api";
import { PAUSE, withPauses } from "./pauses";
import { Response } from "./response";
import type { Session } from "./session";
import { TextBlock } from "./text-block";

/** Runs one request to the model, and releases its text only as it passes review. */
export async function* reviewStep(
  session: Session,
  step: Step,
  next: NextStep,
): AsyncGenerator<Chunk, StepResult> {
  const { signal } = next;
  // The host is found, or started, while the request is on its way.
  const policy = session.recentPolicy();
  const stream = next(step);
  const response = new Response(() => new TextBlock(session, step, signal), !step.agentId);
  // After Esc nothing held is shown, whether or not it was reviewed.
  async function* unlessAborted(chunks: AsyncGenerator<Chunk>): AsyncGenerator<Chunk> {
    for await (const chunk of chunks) if (!signal.aborted) yield chunk;
  }
  try {
    for await (const chunk of withPauses(stream, session.client, () => response.isDue)) {
      if (chunk === PAUSE) yield* unlessAborted(response.release());
      else if ((await policy).mode === "pass") yield chunk;
      else yield* unlessAborted(response.take(chunk));
    }
    const result = await stream.result;
    if ((await policy).mode === "pass") return result;
    if (!signal.aborted) yield* unlessAborted(response.end(result));
    return { ...result, answer: signal.aborted ? "" : response.shown || result.answer };
  } finally {
    response.close();
  }
}
