import type { Chunk, NextStep, Step, StepResult } from "./api";
import { noteConversationLength } from "./lifecycle";
import { PAUSE, withPauses } from "./pauses";
import { ReplyChanges } from "./reply-changes";
import { ResponseReview } from "./response";
import type { Session } from "./session";
import { TextBlock } from "./text-block";
import { withReviewedMessages } from "./tool-messages";

/** Runs one request to the model, and releases its text only as it passes review. */
export async function* reviewStep(
  session: Session,
  step: Step,
  next: NextStep,
): AsyncGenerator<Chunk, StepResult> {
  const { signal } = next;
  const { memory } = session;
  const startsReply = !memory.reply || (step.index === 0 && !memory.turn.wasContinued);
  if (startsReply && !step.agentId) memory.reply = new ReplyChanges();
  // The host is found, or started, while the request is on its way.
  const isReviewed = prepare(session, step);
  const stream = next(step);
  const response = new ResponseReview(() => new TextBlock(session, step, signal), !step.agentId);
  // After Esc nothing held is shown, whether or not it was reviewed.
  async function* unlessAborted(chunks: AsyncGenerator<Chunk>): AsyncGenerator<Chunk> {
    for await (const chunk of chunks) if (!signal.aborted) yield chunk;
  }
  try {
    for await (const chunk of withPauses(
      withReviewedMessages(stream, session),
      session.client,
      () => response.isDue,
    )) {
      if (chunk === PAUSE) yield* unlessAborted(response.release());
      else if (await isReviewed) yield* unlessAborted(response.take(chunk));
      else yield chunk;
    }
    const result = await stream.result;

    if (!(await isReviewed)) return result;
    if (!signal.aborted) yield* unlessAborted(response.end(result));
    return { ...result, answer: signal.aborted ? "" : response.shown || result.answer };
  } finally {
    if (signal.aborted && !step.agentId) memory.reply?.interrupt(response.originalOfOpenBlock);
    response.close();
  }
}

/** Says whether replies are to be reviewed. It never rejects. */
async function prepare(session: Session, step: Step): Promise<boolean> {
  await session.subscribeIfStale();
  await noteConversationLength(session, step).catch(() => undefined);
  return session.wants("reply-stream");
}
