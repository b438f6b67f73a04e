import { setTimeout as sleep } from "node:timers/promises";
import type { EventNamed } from "../../agents/hook-json/events";
import type { State } from "../../runtime/storage/state";
import type { Visit } from "../../runtime/visit";
import {
  type Displayed,
  displayPiece,
  NOTHING_DISPLAYED,
  outOfContext,
  screenRules,
  withPiece,
} from "../review/display";
import type { Rule } from "../rule";

const LONGEST_WAIT_MS = 3000;
const POLL_MS = 10;

/**
 * Reviews one piece of a message together with those before it. The calls overlap and may reach different
 * processes, so each leaves the text so far in a file, and call N waits briefly for the file of call N − 1.
 */
export async function reviewPiece(
  { caller, state, ports }: Visit,
  event: EventNamed<"MessageDisplay" | "PreResponseChunk">,
  piece: string,
  given: readonly Rule[],
): ReturnType<typeof displayPiece> {
  const { hook_event_name, message_id, index, final } = event;
  const isWhole = event.delta === undefined || message_id === undefined;
  const rules = screenRules(given, isWhole);
  const keyOf = (n: number): string => JSON.stringify([hook_event_name, caller.session_id, message_id, n]);

  const earlier =
    isWhole || index === 0 ? NOTHING_DISPLAYED : await takeEarlier(state, keyOf(index - 1), keyOf(index - 2));
  const from = earlier ?? NOTHING_DISPLAYED;
  const to = withPiece(from, earlier ? piece : outOfContext(piece, rules), isWhole || final, rules, ports);
  const isPassedOn = isWhole || final || (await state.set("display", keyOf(index), JSON.stringify(to)));
  // Text that is held for a call that cannot get it would never be shown.
  return displayPiece(from, isPassedOn ? to : { ...to, cut: to.text.length }, rules, ports);
}

async function takeEarlier(state: State, key: string, olderKey: string): Promise<Displayed | undefined> {
  let stored = await state.get("display", key);
  const mayCome = stored === undefined && (await state.set("display", "writable", ""));
  for (const end = Date.now() + LONGEST_WAIT_MS; mayCome && stored === undefined && Date.now() < end;) {
    await sleep(POLL_MS);
    stored = await state.get("display", key);
  }
  // If the call before this one died, the one before that still knows most of the context.
  stored ??= await state.get("display", olderKey);
  await Promise.all([key, olderKey].map((each) => state.delete("display", each)));
  return stored === undefined ? undefined : (JSON.parse(stored) as Displayed);
}
