import { shortHash } from "../text/hash";
import type { EventContext } from "./context";
import type { Outcome } from "./outcome";
import type { ToolCall } from "./tool";

// A gate that asks, on a route that cannot show its question. The call is denied, and the model is told to ask.
// Only the user's own next prompt opens the gate, for that call, once.

const AGREES =
  /^\W*(?:y|yes|yeah|yep|ok|okay|sure|go ahead|do it|proceed|approved?|agreed?|confirm(?:ed)?)\b/i;
const HAS_RESERVATION = /\b(?:no|not|never|nope|but|except|instead|wait|stop|first|dont)\b|n['’]t\b|\?/i;

const ASK_THE_USER =
  'This call needs the user\'s agreement, and has not run. End your turn by asking whether to go ahead, and say that a plain "yes" allows it. ' +
  "If they agree, make the same call again. Do not get the same effect in another way.";

const keyOf = (list: "asked" | "agreed", { sessionId }: EventContext): string => `${list} ${sessionId}`;

/** The denial for a question, or nothing if the user has agreed to it. `calls` are those of one use of a tool. */
export async function askThroughModel(
  question: string,
  calls: readonly ToolCall[],
  context: EventContext,
): Promise<Outcome> {
  const { store, sessionId } = context;
  // A model words a call's description anew each time, so only what the call acts on counts.
  const id = shortHash(
    JSON.stringify([question, calls.map(({ name, subject, input }) => subject || [name, input])]),
  );
  // An agent may send one use of a tool twice, as a command and as the patch in it.
  const use = calls[0]?.id && shortHash(JSON.stringify([sessionId, calls[0].id, question]));
  if (use && (await store.get("questions", use)) !== undefined) return {};

  const [answer = "", ...agreed] = (await store.get("questions", keyOf("agreed", context)))?.split(" ") ?? [];
  if (agreed.includes(id) && (await store.claim("questions", `${sessionId} ${answer} ${id}`))) {
    if (use) await store.set("questions", use, "");
    return {};
  }
  const asked = await store.get("questions", keyOf("asked", context));
  await store.set("questions", keyOf("asked", context), asked ? `${asked} ${id}` : id);
  return {
    denial: { reason: `${question}\n\n${ASK_THE_USER}` },
    notices: [`A gate has stopped a call. Answer "yes" to let it run once. ${question}`],
  };
}

/** A typed prompt answers the open questions, and ends the agreement that the one before it gave. */
export async function takeAnswer(prompt: string, context: EventContext): Promise<void> {
  const { store, now } = context;
  const asked = await store.get("questions", keyOf("asked", context));
  await store.delete("questions", keyOf("asked", context));
  await (asked && isAgreement(prompt)
    ? store.set("questions", keyOf("agreed", context), `${now().getTime()} ${asked}`)
    : store.delete("questions", keyOf("agreed", context)));
}

export function isAgreement(prompt: string): boolean {
  return AGREES.test(prompt) && !HAS_RESERVATION.test(prompt);
}
