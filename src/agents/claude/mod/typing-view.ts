import type { Edit } from "../../../engine/text/edit";
import type { Hint } from "../../../runtime/protocol/typing";
import type { Decoration, Element, Next } from "./api";
import type { Memory } from "./memory";
import type { Session } from "./session";

/** Draws a hint: changes in their place in the box, a warning on the client's notice line, the rest under the box. */
export function showHint(session: Session, hint: Hint): void {
  const { client, memory } = session;
  const { typing } = memory;
  const earlier = typing.hint;
  typing.hint = hint;
  // The notice line is yellow, with a warning sign.
  if (hint.status !== earlier.status) session.showStatus(hint.status);
  if (linesOf(hint).join() !== linesOf(earlier).join()) client.ui.invalidate("ui.render");
  const decorations = decorationsOf(hint);
  if (decorations.length === 0 && decorationsOf(earlier).length === 0) return;
  client.prompt
    .paint({ text: decorations.length > 0 ? typing.draft.text : undefined, decorations })
    .catch((error: unknown) => client.debug(`The suggestion could not be drawn: ${String(error)}`));
}

/** Adds the meter and the keys under the user's own status line. They wrap in a narrow terminal. */
export async function onStatusLine(
  memory: Memory,
  event: object,
  next: Next<object, Element>,
): Promise<Element> {
  const own = await next(event);
  const rows = linesOf(memory.typing.hint).map((line): Element => ({
    type: "Text",
    props: { dimColor: true, wrap: "wrap" },
    children: [line],
  }));
  return rows.length > 0
    ? { type: "Box", props: { flexDirection: "column" }, children: [own, ...rows] }
    : own;
}

function linesOf({ offer, info }: Hint): string[] {
  return [offer?.label, info].filter((line) => line !== undefined);
}

function decorationsOf({ underlines = [], offer }: Hint): Decoration[] {
  return [
    ...underlines.map((range) => ({ ...range, underline: true, color: "warning" })),
    ...(offer?.changes.flatMap(marksOf) ?? []),
  ];
}

function marksOf({ start, end, text }: Edit): Decoration[] {
  if (start === end) return [{ start, end, virtualText: text, dimColor: true }];
  const struck = { start, end, strikethrough: true, underline: true };
  return text === "" ? [struck] : [struck, { start: end, end, virtualText: `→${text}`, color: "suggestion" }];
}
