import type { CheckContext } from "../checks/check";
import { whyNot } from "../conditions/evaluate";
import { seenFrom, situationOf } from "../conditions/situation";
import { messageOf } from "../limits";
import type { Rule } from "../rule";
import { EMPTY_SESSION } from "../session/record";
import { NOWHERE } from "../shell/paths";
import type { ReviewContext } from "./context";
import { failureOf, type Finding } from "./verdict";

// What has to be known before rules run, so that the checks themselves do no I/O.

/** The rules that apply to a text, why each of the others does not, and those whose `when` failed. */
export async function selectRules(
  text: string,
  given: readonly Rule[],
  context: ReviewContext,
): Promise<{ rules: Rule[]; skipped: Map<Rule, string>; failures: Finding[] }> {
  const { isLast = true, ignoresConditions } = context;
  const situation = situationOf(context, text);
  const skipped = new Map<Rule, string>();
  const failures: Finding[] = [];
  for (const rule of given) {
    const { when, origin, isForLastMessage } = rule;
    if (isForLastMessage && !isLast) skipped.set(rule, "this is not a last message");
    else if (when && !ignoresConditions) {
      const evaluation = { situation: seenFrom(rule.outer?.when, situation), origin, facts: {} };
      const unmet = await whyNot(when, evaluation).catch((error: unknown) => {
        failures.push(failureOf(rule, messageOf(error)));
        return "its conditions failed";
      });
      if (unmet) skipped.set(rule, unmet);
    }
  }
  return { rules: given.filter((rule) => !skipped.has(rule)), skipped, failures };
}

/** The session and the disk are read only if a rule has found something in the text to hold against them. */
export async function gather(
  text: string,
  rules: readonly Rule[],
  context: ReviewContext,
): Promise<CheckContext> {
  const {
    now,
    event,
    tools = {},
    places = NOWHERE,
    isMidTurn,
    isUnfinished,
    isSecondLook,
    wordsBefore,
    readSession,
    lookUpFiles,
  } = context;
  const wanting = rules.filter(
    ({ needs, mayFind }) => needs.includes("session") && (mayFind?.(text) ?? true),
  );
  const names = rules.flatMap(({ filesIn }) => filesIn?.(text) ?? []);
  const [session = EMPTY_SESSION, files] = await Promise.all([
    wanting.length > 0 && (!isUnfinished || isSecondLook) ? readSession?.() : undefined,
    names.length > 0 ? lookUpFiles?.([...new Set(names)]) : undefined,
  ]);
  const message = event && "call" in event ? event.call : event;
  const isProposal = message !== undefined && "isProposal" in message && message.isProposal;
  return { isProposal, now: now(), session, files, places, tools, isMidTurn, isUnfinished, wordsBefore };
}
