import {
  type Displayed,
  displayPiece,
  NOTHING_DISPLAYED,
  outOfContext,
  screenRules,
  withPiece,
} from "../review/display";
import type { Rule } from "../rule";
import type { EventContext } from "./context";
import type { AgentEvent } from "./event";

const LONGEST_WAIT_MS = 3000;
const POLL_MS = 10;

/**
 * Reviews one piece of a message together with those before it. The calls overlap and may reach different
 * processes, so each stores the text so far, and call N waits briefly for what call N − 1 stores.
 */
export async function reviewPiece(
  { type, text, piece }: AgentEvent<"display" | "reply-chunk">,
  given: readonly Rule[],
  context: EventContext,
): ReturnType<typeof displayPiece> {
  const rules = screenRules(given, !piece);
  if (!piece) return displayPiece(NOTHING_DISPLAYED, { text, cut: text.length }, rules, context);

  const { messageId, index, isFinal } = piece;
  const keyOf = (n: number): string => JSON.stringify([type, context.sessionId, messageId, n]);
  const earlier =
    index === 0 ? NOTHING_DISPLAYED : await takeEarlier(keyOf(index - 1), keyOf(index - 2), context);
  const from = earlier ?? NOTHING_DISPLAYED;
  const to = withPiece(from, earlier ? text : outOfContext(text, rules), isFinal, rules, context);
  const isPassedOn = isFinal || (await context.store.set("display", keyOf(index), JSON.stringify(to)));
  // Text that is held for a call that cannot get it would never be shown.
  return displayPiece(from, isPassedOn ? to : { ...to, cut: to.text.length }, rules, context);
}

async function takeEarlier(
  key: string,
  olderKey: string,
  { store, sleep, now }: EventContext,
): Promise<Displayed | undefined> {
  let stored = await store.get("display", key);
  const mayCome = stored === undefined && (await store.set("display", "writable", ""));
  const giveUpAt = now().getTime() + LONGEST_WAIT_MS;
  while (mayCome && stored === undefined && now().getTime() < giveUpAt) {
    await sleep(POLL_MS);
    stored = await store.get("display", key);
  }
  // If the call before this one died, the one before that still knows most of the context.
  stored ??= await store.get("display", olderKey);
  await Promise.all([key, olderKey].map((each) => store.delete("display", each)));
  return stored === undefined ? undefined : (JSON.parse(stored) as Displayed);
}
