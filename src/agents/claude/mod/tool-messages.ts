import { isJsonObject, parseJsonOrUndefined } from "../../../engine/json";
import { proposes, proseIn, speaksToUser, withProse } from "../tools";
import type { Chunk } from "./api";
import type { Session } from "./session";

/**
 * Some tools carry prose to the user, such as the question picker. Their arguments are fixed as they stream,
 * so that the screen and the transcript get only the fixed text.
 */
export async function* withReviewedMessages(
  chunks: AsyncIterable<Chunk>,
  session: Session,
): AsyncGenerator<Chunk> {
  let open: { readonly index: number; readonly name: string; json: string } | undefined;
  for await (const chunk of chunks) {
    if (chunk.kind === "tool") open = speaksToUser(chunk.name) ? { ...chunk, json: "" } : undefined;
    if (chunk.kind !== "input" || chunk.index !== open?.index) {
      yield chunk;
      continue;
    }
    open.json += chunk.json;
    // The arguments are whole once they parse.
    const input = open.json.trimEnd().endsWith("}") ? parseJsonOrUndefined(open.json) : undefined;
    if (!isJsonObject(input)) continue;
    const { texts } = await session.send({
      type: "tool-message",
      texts: proseIn(input),
      isProposal: proposes(open.name),
    });
    yield {
      kind: "input",
      index: open.index,
      json: texts ? JSON.stringify(withProse(input, texts)) : open.json,
    };
    open = undefined;
  }
}
