import type { AppendedRow, ClassicEvent, ClassicResult, MessageRender, Next } from "./api";
import type { Memory } from "./memory";
import type { Session } from "./session";

// Rules on the screen alone.

const MOST_REMEMBERED = 500;

/** Each piece of a reply as it streams. */
export async function onClassicDisplay(
  session: Session,
  event: ClassicEvent,
  next: Next<ClassicEvent, ClassicResult>,
): Promise<ClassicResult> {
  const { delta = "", message_id: messageId = "", index = 0, final: isFinal = true } = event;
  const { text } = await session.send({ type: "display", text: delta, piece: { messageId, index, isFinal } });
  return text === undefined
    ? next(event)
    : { ...(await next({ ...event, delta: text })), displayContent: text };
}

// Under a policy, the screen can be changed only once a block is whole, so the mod holds its text until then.
// The client may draw the released chunks before it asks for the finished block. They therefore carry the text for the
// screen, and the reply's own text is put back as the row is stored.

/** What to release of a whole text block. */
export async function streamedForm(session: Session, text: string, messageId: string): Promise<string> {
  const shown = await screenForm(session, text, messageId);
  if (shown !== text) {
    session.memory.displayed.set(shown, shown);
    session.memory.originals.set(shown, text);
  }
  return shown;
}

export function onResponseRow(
  { originals }: Memory,
  row: AppendedRow,
  next: Next<AppendedRow, unknown>,
): Promise<unknown> {
  if (originals.size === 0) return next(row);
  const content = row.message.content.map((block) => {
    const text = originals.get(block.text);
    originals.delete(block.text);
    return text === undefined ? block : { ...block, text };
  });
  return next({ ...row, message: { ...row.message, content } });
}

export async function onRender(
  session: Session,
  render: MessageRender,
  next: Next<MessageRender, unknown>,
): Promise<unknown> {
  await session.subscribeIfNew();
  const text = await screenForm(session, render.props.text, render.requestId);
  return next(text === render.props.text ? render : { ...render, props: { ...render.props, text } });
}

async function screenForm(session: Session, text: string, messageId: string): Promise<string> {
  const { underPolicy, displayed } = session.memory;
  if (!underPolicy || !session.wants("display")) return text;
  let shown = displayed.get(text);
  if (shown === undefined) {
    const piece = { messageId, index: 0, isFinal: true };
    shown = (await session.send({ type: "display", text, piece })).text ?? text;
    if (displayed.size >= MOST_REMEMBERED) displayed.clear();
    if (!session.client.isCancelled()) displayed.set(text, shown);
  }
  return shown;
}
