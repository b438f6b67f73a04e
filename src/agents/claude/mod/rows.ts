import type { AppendedRow, ContentBlock, Next } from "./api";
import type { Session } from "./session";
import { isCommandEcho } from "./slash-command";

const TOOL_DOORS = ["tool-result", "tool-message"];

/** Tool results, and the rows that carry a mentioned file or the output of a `!` command. */
export async function onRow(
  session: Session,
  row: AppendedRow,
  next: Next<AppendedRow, unknown>,
): Promise<unknown> {
  const texts: string[] = [];
  mapTexts(row.message.content, (text) => {
    texts.push(text);
    return text;
  });
  if (texts.length === 0) return next(row);
  // Where `/copydesk` has to print its answer as text, the client would send the typed line to the model.
  if (row.door === "command" && texts.some(isCommandEcho))
    return next({ ...row, message: { ...row.message, content: [] } });

  const guardsOnly = !TOOL_DOORS.includes(row.door);
  const outcome = await session.send({ type: "incoming-text", channel: "tool-output", texts, guardsOnly });
  if (!outcome.texts) return next(row);
  const reviewed = [...outcome.texts];
  const content = mapTexts(row.message.content, (text) => reviewed.shift() ?? text);
  return next({ ...row, message: { ...row.message, content } });
}

function mapTexts(blocks: readonly ContentBlock[], map: (text: string) => string): ContentBlock[] {
  return blocks.map((block) => {
    const { text, content } = block;
    if (text !== undefined) return { ...block, text: map(text) };
    if (content === undefined) return block;
    return { ...block, content: typeof content === "string" ? map(content) : mapTexts(content, map) };
  });
}
