import { type Channel, CHANNEL_BEHAVIOUR } from "../channels";
import { LIMITS, tooLarge } from "../limits";
import type { Rule } from "../rule";
import { fixText } from "../slow-work";
import { quote } from "../text/quote";
import { verdictOf } from "./apply-fixes";
import { checkContextOf, type ReviewContext } from "./context";
import { Footers } from "./footers";
import { applyJudges } from "./judges";
import {
  failureOf,
  fixesAsCorrections,
  redraftsAsWarnings,
  untouched,
  type Verdict,
  withFinding,
} from "./verdict";

/** The one way from a text and rules to a verdict: fixes first, then the rules that only report, then footers. */
export async function review(text: string, given: readonly Rule[], context: ReviewContext): Promise<Verdict> {
  const { isLast = true, modelAnswers = {}, trace } = context;
  const rules = given.filter(({ isForLastMessage }) => isLast || !isForLastMessage);
  if (text.length > LIMITS.text) {
    const cause = tooLarge("the text", LIMITS.text).message.slice(0, -1);
    return rules.reduce((verdict, rule) => withFinding(verdict, failureOf(rule, cause)), untouched(text));
  }
  const footers = new Footers(text, rules, checkContextOf(context));
  const fixed = verdictOf(footers.body, await fixText(footers.body, rules, context));
  const verdict = footers.addTo(applyJudges(fixed, rules, modelAnswers));
  if (trace && !verdict.pendingCall) {
    for (const rule of given) {
      const outcome = rules.includes(rule)
        ? outcomeOf(rule, verdict)
        : "skipped, as this is not a last message";
      trace(`rule ${quote(rule.id)}: ${outcome}`);
    }
  }
  return verdict;
}

/** A review whose findings have the effect that the channel's table gives them. */
export async function reviewOn(
  channel: Channel,
  text: string,
  rules: readonly Rule[],
  context: ReviewContext,
): Promise<Verdict> {
  const { fix, redraft, carriesReplies = false } = CHANNEL_BEHAVIOUR[channel];
  const verdict = await review(text, rules, {
    ...context,
    isLast: carriesReplies && context.isLast !== false,
  });
  const withFixes = fix === "deny" ? fixesAsCorrections(verdict) : verdict;
  return redraft === "warn" ? redraftsAsWarnings(withFixes) : withFixes;
}

function outcomeOf({ id }: Rule, { findings }: Verdict): string {
  const own = findings.filter(({ rule }) => rule === id);
  return own.length === 0
    ? "no finding"
    : own
        .slice(0, 10)
        .map(({ action, message }) => `${action}: ${message}`)
        .join(" ");
}
