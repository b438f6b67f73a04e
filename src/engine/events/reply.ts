import * as z from "zod";
import { contextAnswer, decisionAnswer } from "../../agents/hook-json/answers";
import type { EventNamed, HookAnswer } from "../../agents/hook-json/events";
import { callHandler } from "../../agents/hook-json/handlers";
import { hasHandler, rulesOn } from "../../config/resolve";
import type { DraftAnswer, DraftRequest } from "../../runtime/protocol/messages";
import type { Visit } from "../../runtime/visit";
import { applyCap, type Attempt, exhaustedNotice, pastReleased, redraftOf } from "../review/redraft";
import { type Occasion, review } from "../review/review";
import { advance, NO_PROGRESS, remainder } from "../review/stream";
import { findingsTo, isBlocked, untouched, type Verdict } from "../review/verdict";
import { redraftReason, ruleNames, standIn } from "../review/wording";

type Outcome = ReturnType<typeof applyCap>;

/** Rules, then handlers. A reply that a rule lets through at the cap still goes past the handlers. */
async function judgeReply(
  visit: Visit,
  text: string,
  about: Occasion & Attempt,
  event: object,
  progress = NO_PROGRESS,
): Promise<Outcome> {
  const { config, ports } = visit;
  const rules = rulesOn(config, "response");
  const byRules = applyCap(pastReleased(await review(text, rules, ports, about), progress), about, config);
  const payload = { agent_id: null, ...event, attempt: about.redraftsMade + 1 };
  const { verdict, caveat = byRules.caveat } = applyCap(
    await visit.handle("PreResponse", byRules.verdict, payload),
    about,
    config,
  );
  await visit.conclude("response", verdict, rules);
  return { verdict, caveat: verdict.decision === "deny" ? undefined : caveat };
}

/** The mod's question about a text block: what can be shown now? */
export async function onDraft(visit: Visit, request: DraftRequest): Promise<Omit<DraftAnswer, "notices">> {
  const { text, progress, end, message_id, index, agent_id = null } = request;
  async function release(piece: string): Promise<Pick<DraftAnswer, "release" | "isWithheld">> {
    if (piece === "" && !end) return { release: "" };
    const verdict = await visit.handle("PreResponseChunk", untouched(piece), {
      message_id,
      index,
      final: Boolean(end),
      agent_id,
    });
    await visit.conclude("response", verdict);
    return isBlocked(verdict) ? { release: standIn(verdict), isWithheld: true } : { release: verdict.text };
  }

  if (!end) {
    if (hasHandler(visit.config, "PreResponse")) return { release: "", progress, holdsRest: true };
    const { piece, ...rest } = await advance(text, progress, rulesOn(visit.config, "response"), visit.ports);
    return { ...rest, ...(await release(piece)) };
  }
  const { verdict, caveat } = await judgeReply(visit, text, end, { agent_id }, progress);
  if (isBlocked(verdict)) return { release: standIn(verdict), progress, isWithheld: true };
  if (verdict.decision === "deny")
    return { release: "", progress, redraft: redraftOf(verdict, progress, end) };
  return { progress, caveat, ...(await release(remainder(verdict, progress))) };
}

export async function onPreResponse(visit: Visit, event: EventNamed<"PreResponse">): Promise<HookAnswer> {
  const about = {
    isLast: !event.agent_id,
    sources: event.sources,
    redraftsMade: Math.max(0, (event.attempt ?? 1) - 1),
  };
  const { verdict, caveat } = await judgeReply(visit, event.response_text, about, event);
  if (caveat) visit.notices.push(caveat);
  return decisionAnswer("PreResponse", verdict);
}

export async function onPostResponse({ config, ports, caller }: Visit, payload: object): Promise<HookAnswer> {
  const runAll = async (): Promise<void> => {
    for (const handler of config.handlers.filter(({ event }) => event === "PostResponse"))
      await callHandler(handler, payload, z.unknown(), ports);
  };
  // The mod does not wait: the reply is on screen, and a host outlives the request.
  if (caller.via === "mod") void runAll();
  else await runAll();
  return {};
}

/** By `Stop` the reply is in the transcript, so all that is left is to ask for another, or to say so. */
export async function onStop(visit: Visit, event: EventNamed<"Stop">): Promise<HookAnswer> {
  const { config, state, ports, caller } = visit;
  const redraftsMade = event.stop_hook_active
    ? Number((await state.get("redrafts", caller.session_id)) ?? 1)
    : 0;
  const byRules = await review(event.last_assistant_message, rulesOn(config, "response"), ports);
  const verdict = await visit.handle("PreResponse", byRules, { attempt: redraftsMade + 1, agent_id: null });
  await visit.conclude("response", withoutFixes(verdict));

  const isDue = verdict.decision === "deny" && !isBlocked(verdict) && redraftsMade < config.redrafts;
  // If the count cannot be kept, one redraft is all that is sure to end.
  if (
    isDue &&
    ((await state.set("redrafts", caller.session_id, String(redraftsMade + 1))) || redraftsMade === 0)
  ) {
    return contextAnswer(
      "Stop",
      `Your reply breaks the user's writing rules. Write it again so that it follows them.\n${redraftReason(verdict)}`,
    );
  }
  await state.delete("redrafts", caller.session_id);
  if (isBlocked(verdict))
    visit.notices.push(
      `This reply breaks ${ruleNames(findingsTo("block", verdict))}. The bridge cannot keep it out of the transcript.`,
    );
  else if (verdict.decision === "deny") visit.notices.push(exhaustedNotice(verdict, redraftsMade));
  return onPostResponse(visit, visit.payload({ response_text: verdict.text, decision: verdict.decision }));
}

/** On the bridge, fixes belong to the screen, and are logged there. */
function withoutFixes(verdict: Verdict): Verdict {
  return verdict.findings.every(({ action }) => action === "fix") ? untouched(verdict.draft) : verdict;
}
