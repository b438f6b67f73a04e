import type { InboundAnswer, InboundRequest } from "../../../runtime/protocol/messages";
import type { AppendedRow, ContentBlock, Next, Submission, SubmissionResult } from "./api";
import { newTurn, type Session } from "./session";

// Text on its way to the model.

const TYPED = ["composer", "bridge", "sdk"];
const TOOL_DOORS = ["tool-result", "tool-message"];

async function screen(session: Session, request: InboundRequest): Promise<Omit<InboundAnswer, "notices">> {
  if (!session.wants(request.guardsOnly ? "guards" : request.channel)) return request;
  try {
    const answer = await session.ask("inbound", request);
    session.tell(answer.notices);
    return answer;
  } catch (error) {
    const reason = session.standInFor(request.channel, error);
    return reason ? { texts: request.texts.map(() => reason), denial: { reason, handsBack: true } } : request;
  }
}

export async function onPrompt(
  session: Session,
  prompt: Submission,
  next: Next<Submission, SubmissionResult>,
): Promise<SubmissionResult> {
  const isTyped = TYPED.includes(prompt.origin.kind);
  session.memory.isTyped = isTyped;
  if (prompt.turnId === undefined) session.memory.turn = newTurn();
  await session.refreshPolicy();
  // A command's line takes no rewrite here. Its arguments have been through `onCommand`.
  if (prompt.command) return next(prompt);
  const {
    texts: [text = prompt.text],
    denial,
  } = await screen(session, { channel: "prompt", texts: [prompt.text], guardsOnly: !isTyped });
  if (!denial || !isTyped) return next({ ...prompt, text });
  if (denial.handsBack) session.client.handBack(prompt.text);
  return { drop: denial.reason };
}

export async function onCommand<Run extends { args: string }, Result>(
  session: Session,
  run: Run,
  next: Next<Run, Result>,
): Promise<Result> {
  if (run.args === "") return next(run);
  await session.refreshPolicy();
  const {
    texts: [args = run.args],
  } = await screen(session, { channel: "prompt", texts: [run.args], guardsOnly: true });
  return next({ ...run, args });
}

/** Tool results, and the rows that carry a mentioned file or the output of a `!` command. */
export async function onRow(
  session: Session,
  row: AppendedRow,
  next: Next<AppendedRow, unknown>,
): Promise<unknown> {
  const texts: string[] = [];
  mapTexts(row.message.content, (text) => String(texts.push(text)));
  if (texts.length === 0) return next(row);
  const screened = (
    await screen(session, { channel: "tool-output", texts, guardsOnly: !TOOL_DOORS.includes(row.door) })
  ).texts;
  if (screened.every((text, i) => text === texts[i])) return next(row);
  let i = 0;
  return next({
    ...row,
    message: { ...row.message, content: mapTexts(row.message.content, (text) => screened[i++] ?? text) },
  });
}

function mapTexts(blocks: readonly ContentBlock[], map: (text: string) => string): ContentBlock[] {
  return blocks.map((block) => {
    const { text, content } = block;
    if (text !== undefined) return { ...block, text: map(text) };
    if (content === undefined) return block;
    return { ...block, content: typeof content === "string" ? map(content) : mapTexts(content, map) };
  });
}
