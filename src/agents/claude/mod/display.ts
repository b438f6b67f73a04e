import type { ClassicEvent, ClassicResult, MessageRender, Next } from "./api";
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

/** Under a policy, the screen can be changed only once a block is whole. Until then the mod holds its text. */
export async function onRender(
  session: Session,
  render: MessageRender,
  next: Next<MessageRender, unknown>,
): Promise<unknown> {
  const { underPolicy, displayed } = session.memory;
  if (!underPolicy || !session.wants("display")) return next(render);
  const { text } = render.props;
  let shown = displayed.get(text);
  if (shown === undefined) {
    const piece = { messageId: render.requestId, index: 0, isFinal: true };
    shown = (await session.send({ type: "display", text, piece })).text ?? text;
    if (displayed.size === MOST_REMEMBERED) displayed.clear();
    if (!session.client.isCancelled()) displayed.set(text, shown);
  }
  return next({ ...render, props: { ...render.props, text: shown } });
}
