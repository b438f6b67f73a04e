import { checkNamed } from "../../engine/checks";
import { createRule, type Rule } from "../../engine/rule";
import type { Entry } from "../entry";

/** Rules of packs that do a part of an older rule's job, each with that rule. */
const PREDECESSORS = new Map([["plain-speech/openers", "plain-speech/flattery"]]);

/** A user who switched the older rule off, or chose its action, meant its successor too, unless they name that as well. */
export function followingPredecessors(
  rules: readonly Rule[],
  written: ReadonlyMap<string, readonly Entry[]>,
): Rule[] {
  return rules.flatMap((rule) => {
    const [olderId, check] = [PREDECESSORS.get(rule.id), checkNamed(rule.keys.check)];
    if (olderId === undefined || !check || rule.origin !== "pack" || written.get(rule.id)?.length !== 1)
      return rule;
    const older = rules.find(({ id }) => id === olderId);
    return older ? createRule(check, { ...rule.keys, action: older.keys.action }, rule.origin) : [];
  });
}
