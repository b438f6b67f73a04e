import { joinWithinLimit } from "../../hook-json/answers";
import type { CommandRun, Mention, Next, Submission, SubmissionResult } from "./api";
import { sendStartIfDue } from "./lifecycle";
import type { Session } from "./session";
import { COMMAND_NAME, onSlashCommand } from "./slash-command";

// Prompts, and what they bring along to the model.

const TYPED_ORIGINS = ["composer", "bridge", "sdk"];
/** The client attaches these as pictures, which no rule reads. */
const NOT_TEXT = /\.(?:png|jpe?g|gif|webp|pdf)$/i;

export async function onPrompt(
  session: Session,
  prompt: Submission,
  next: Next<Submission, SubmissionResult>,
): Promise<SubmissionResult> {
  const { memory, client } = session;
  const isTyped = TYPED_ORIGINS.includes(prompt.origin.kind);
  const isMidTurn = prompt.turnId !== undefined;
  if (!isMidTurn) memory.turn = { redraftsMade: 0, wasContinued: prompt.text === memory.continuation };
  await session.subscribe();
  await sendStartIfDue(session);

  // A command's line takes no rewrite here. Its arguments have been through `onCommand`.
  const reviewed = prompt.command
    ? {}
    : await session.send({
        type: "incoming-text",
        channel: "prompt",
        texts: [prompt.text],
        guardsOnly: !isTyped,
      });
  if (reviewed.denial && isTyped) {
    if (reviewed.denial.isCorrectable) client.handBack(prompt.text);
    return { drop: reviewed.denial.reason };
  }

  const text = reviewed.texts?.[0] ?? prompt.text;
  const { denial, toModel = [] } = await session.send({ type: "prompt", text, isTyped, isMidTurn });
  if (denial) return { drop: denial.reason };
  const added = [...memory.takeContext(), joinWithinLimit(toModel) ?? []].flat();
  return next(
    added.length > 0
      ? { ...prompt, text, context: [...(prompt.context ?? []), ...added] }
      : { ...prompt, text },
  );
}

export async function onCommand(
  session: Session,
  run: CommandRun,
  next: Next<CommandRun, unknown>,
): Promise<unknown> {
  if (run.command === COMMAND_NAME) return onSlashCommand(session, run);
  // A short conversation can be as long after a compaction as before it.
  if (run.command === "compact" && session.memory.underPolicy) session.memory.nextStartCause = "compact";
  if (run.args === "") return next(run);
  await session.subscribe();
  const { texts } = await session.send({
    type: "incoming-text",
    channel: "prompt",
    texts: [run.args],
    guardsOnly: true,
  });
  return next({ ...run, args: texts?.[0] ?? run.args });
}

/** Under a policy an attached file cannot be masked, so one that holds a secret is not attached. */
export async function onMention(
  session: Session,
  mention: Mention,
  next: Next<Mention, object>,
): Promise<object> {
  if (!session.memory.underPolicy || NOT_TEXT.test(mention.path)) return next(mention);
  await session.subscribeIfStale();
  await sendStartIfDue(session);
  const { denial, toModel = [] } = await session.send({ type: "attachment", path: mention.path });
  if (!denial) return next(mention);
  session.tell([denial.reason]);
  session.memory.pendingContext.push(...toModel);
  return { deny: denial.reason };
}
