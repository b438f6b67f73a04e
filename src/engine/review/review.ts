import { type Channel, CHANNEL_BEHAVIOUR } from "../channels";
import { LIMITS, tooLarge } from "../limits";
import type { Rule } from "../rule";
import { fixText } from "../slow-work";
import { quote } from "../text/quote";
import { verdictOf } from "./apply-fixes";
import type { ReviewContext } from "./context";
import { Footers } from "./footers";
import { gather, selectRules } from "./gather";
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
  const { trace, isLast = true } = context;
  if (text.length > LIMITS.text) {
    const cause = tooLarge("the text", LIMITS.text).message.slice(0, -1);
    const due = given.filter(({ isForLastMessage }) => isLast || !isForLastMessage);
    return due.reduce((verdict, rule) => withFinding(verdict, failureOf(rule, cause)), untouched(text));
  }
  const { rules, skipped, failures } = await selectRules(text, given, context);
  const known = await gather(text, rules, context);
  const footers = new Footers(text, rules, known);
  const fixed = verdictOf(footers.body, await fixText(footers.body, rules, known, context));
  const failed = failures.reduce((verdict, failure) => withFinding(verdict, failure), fixed);
  const verdict = footers.addTo(applyJudges(failed, rules, known, context));
  if (trace && !verdict.pendingCall) {
    for (const rule of given) {
      const why = skipped.get(rule);
      trace(`rule ${quote(rule.id)}: ${why ? `skipped, as ${why}` : outcomeOf(rule, verdict)}`);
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
