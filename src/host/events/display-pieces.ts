import { setTimeout as sleep } from "node:timers/promises";
import type { EventNamed } from "../../core/events/contracts";
import type { DisplayedSoFar } from "../../core/review/display";
import type { State } from "../state";

const LONGEST_WAIT_MS = 2000;
const POLL_MS = 10;

/**
 * Joins one `MessageDisplay` call to those before it. The calls overlap and may reach different processes,
 * so each leaves the text so far in a file, and call N waits briefly for the file of call N − 1.
 */
export async function displayedSoFar(
  event: EventNamed<"MessageDisplay" | "PreResponseChunk">,
  session: string,
  state: State,
): Promise<DisplayedSoFar> {
  const { hook_event_name, message_id, index, delta, message } = event;
  if (delta === undefined || message_id === undefined)
    return {
      earlier: "",
      piece: delta ?? (typeof message === "string" ? message : ""),
      isFinal: true,
      isLast: true,
    };

  const keyOf = (piece: number): string => JSON.stringify([hook_event_name, session, message_id, piece]);
  let earlier = index === 0 ? "" : await state.get("display", keyOf(index - 1));
  for (const end = Date.now() + LONGEST_WAIT_MS; earlier === undefined && Date.now() < end;) {
    await sleep(POLL_MS);
    earlier = await state.get("display", keyOf(index - 1));
  }
  // If the call before this one died, the one before that still knows most of the context.
  earlier ??= (await state.get("display", keyOf(index - 2))) ?? "";

  if (!event.final) await state.set("display", keyOf(index), earlier + delta);
  await Promise.all([state.delete("display", keyOf(index - 1)), state.delete("display", keyOf(index - 2))]);
  return { earlier, piece: delta, isFinal: event.final, isLast: false };
}
