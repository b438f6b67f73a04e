import type { Channel } from "../channels";
import { LIMITS, tooLarge } from "../limits";
import type { ReviewPorts } from "../ports";
import type { Rule } from "../rule";
import { quote } from "../text/quote";
import { Footers } from "./footers";
import { askJudges } from "./judges";
import { Scanner } from "./scan";
import { settle } from "./settle";
import { amend, failureOf, soften, untouched, type Verdict } from "./verdict";

const NOBODY_REDRAFTS: readonly Channel[] = ["display", "tool-output", "outbound"];
const ENDS_A_TURN: readonly Channel[] = ["response", "display", "outbound"];

export interface Occasion {
  /** False for any text but the main agent's last message of a turn. */
  readonly isLast?: boolean;
  /** The pages that were fetched in the turn. */
  readonly sources?: readonly string[];
}

/** The one way from a text and rules to a verdict: fixes first, then the rules that judge, then footers. */
export async function review(
  text: string,
  given: readonly Rule[],
  ports: ReviewPorts,
  { isLast = true, sources = [] }: Occasion = {},
): Promise<Verdict> {
  const rules = given.filter(({ isForLastMessage }) => isLast || !isForLastMessage);
  if (text.length > LIMITS.text) {
    const cause = tooLarge("the text", LIMITS.text).message.slice(0, -1);
    return rules.reduce((verdict, rule) => amend(verdict, failureOf(rule, cause)), untouched(text));
  }
  const footers = new Footers(text, rules, sources);
  const scanner = await Scanner.of(rules, ports);
  const fixed = scanner.inAHurry(text, () => settle(footers.body, scanner));
  const verdict = footers.addTo(await askJudges(fixed, rules, ports));
  if (ports.trace)
    for (const rule of given)
      ports.trace(
        `rule ${quote(rule.id)}: ${rules.includes(rule) ? outcomeOf(rule, verdict) : "skipped, as this is not a last message"}`,
      );
  return verdict;
}

/** A text that stands by itself on a channel, outside any session. */
export async function reviewOn(
  channel: Channel,
  text: string,
  rules: readonly Rule[],
  ports: ReviewPorts,
): Promise<Verdict> {
  const verdict = await review(text, rules, ports, { isLast: ENDS_A_TURN.includes(channel) });
  return NOBODY_REDRAFTS.includes(channel) ? soften(verdict) : verdict;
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
