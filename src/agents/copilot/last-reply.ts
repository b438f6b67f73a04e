import { setTimeout as sleep } from "node:timers/promises";
import { objectIn, textIn } from "../shared/json";
import { lastRowsWith } from "../shared/transcript-tail";

/** Well within the 30 seconds that a hook may take. */
const LONGEST_WAIT_MS = 15_000;
const POLL_MS = 20;

/**
 * The reply that ends a turn, which only the transcript has. Copilot CLI writes that file a little later, so this
 * waits for the row that notes the hook's own start. Undefined if that row does not come.
 */
export async function lastReply(path: string | undefined, hookTime: unknown): Promise<string | undefined> {
  const giveUpAt = Date.now() + LONGEST_WAIT_MS;
  while (path && Date.now() < giveUpAt) {
    const rows = await lastRowsWith(path, '"assistant.message"', '"agentStop"');
    if (rows.some(({ data }) => objectIn(objectIn(data).input).timestamp === hookTime)) {
      const reply = rows.findLast(({ type, agentId }) => type === "assistant.message" && !agentId);
      return textIn(objectIn(reply?.data).content);
    }
    await sleep(POLL_MS);
  }
  return undefined;
}
