import { rulesOn } from "../config";
import { applyCap } from "../review/redraft";
import { reviewOn } from "../review/review";
import { fixesAsCorrections, isBlocked, type Verdict } from "../review/verdict";
import { blockNotice } from "../review/wording";
import type { EventContext } from "./context";
import type { AgentEvent } from "./event";
import type { Outcome } from "./outcome";
import { logVerdict } from "./reporting";
import { outcomeOfWriting } from "./written-text";

// Prose that reaches the user through a tool, such as a question with its options. The rules on replies apply to it.

async function reviewEach(texts: readonly string[], context: EventContext): Promise<Verdict[]> {
  // A judge would cost a model call for each label of each option.
  const rules = rulesOn(context.config, "response").filter(({ kind }) => kind !== "judge");
  const verdicts: Verdict[] = [];
  for (const text of texts)
    verdicts.push(await reviewOn("response", text, rules, { ...context, isLast: false }));
  return verdicts;
}

/** Before anyone has seen the call: fixes are made, and blocked text is replaced. What is left is for `onMessageCall`. */
export async function onToolMessage(
  { texts }: AgentEvent<"tool-message">,
  context: EventContext,
): Promise<Outcome> {
  const verdicts = await reviewEach(texts, context);
  const delivered = verdicts.map((verdict) => (isBlocked(verdict) ? blockNotice(verdict) : verdict.text));
  const changed = verdicts.filter((verdict, i) => delivered[i] !== verdict.original);
  for (const verdict of changed) logVerdict("response", verdict, context);
  return changed.length > 0 ? { texts: delivered } : {};
}

/** The call cannot be changed any more, so it is denied with the corrections, as often as a reply may be redrafted. */
export async function onMessageCall(texts: readonly string[], context: EventContext): Promise<Outcome> {
  const { config, store, sessionId } = context;
  const key = `denied messages ${sessionId}`;
  const redraftsMade = await store.count(key);
  const capped = (await reviewEach(texts, context)).map((verdict) => {
    const corrections = fixesAsCorrections(verdict);
    const holdsSecret = verdict.findings.some(({ isGuarded, action }) => isGuarded && action === "fix");
    return holdsSecret ? { verdict: corrections } : applyCap(corrections, { redraftsMade }, config);
  });
  const outcome = await outcomeOfWriting(
    "response",
    capped.map(({ verdict }) => verdict),
    context,
  );
  await (outcome.denial ? store.increment(key) : store.reset(key));
  return outcome;
}
