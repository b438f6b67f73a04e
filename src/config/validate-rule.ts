import { checkNamed, CHECKS } from "../engine/checks";
import type { JsonObject } from "../engine/json";
import { once } from "../engine/once";
import { createRule, type Rule, type RuleKeys } from "../engine/rule";
import { quote } from "../engine/text/quote";
import type { Entry } from "./entry";
import { authorOf, mergedValue, type Validated } from "./merge";
import { packWith } from "./packs/members";
import { advise, type Problem } from "./problem";
import { commonRuleKeys, ruleSchema } from "./schema/rule";
import { conditionProblems } from "./validate-conditions";

const CHECK_NAMES = CHECKS.map(({ name }) => name);
const SCHEMAS = new Map(CHECKS.map((check) => [check, once(() => ruleSchema(check))]));
const COMMON_KEYS = ["check", ...Object.keys(commonRuleKeys.shape)];

export function unknownRuleKeys(entry: Entry, merged: JsonObject): Problem[] {
  const check = checkNamed(merged.check);
  const optionKeys = (check ? [check] : CHECKS).flatMap(({ options }) => Object.keys(options));
  return entry.unknownKeys([], [...COMMON_KEYS, ...optionKeys]);
}

export function validateRule(entries: readonly Entry[]): Validated<Rule> {
  const value = mergedValue(entries);
  const fault = (key: string, message: string): Problem => authorOf(entries, key).problem([key], message);

  const check = checkNamed(value.check);
  const schema = check && SCHEMAS.get(check)?.();
  if (!check || !schema) {
    // Switching off a rule that only some layers or teammates have is no mistake, nor is a change to a pack that is off.
    if (value.check === undefined && (value.enabled === false || packWith("rules", value.id)))
      return { problems: [] };
    const what =
      typeof value.check === "string" ? `Unknown check ${quote(value.check)}.` : 'This rule needs a "check".';
    return { problems: [fault("check", `${what} ${advise(value.check, CHECK_NAMES)}`)] };
  }

  const parsed = schema.safeParse(value);
  if (!parsed.success)
    return { problems: parsed.error.issues.map((issue) => authorOf(entries, issue.path[0]).explain(issue)) };

  const keys = parsed.data as RuleKeys & JsonObject;
  const problems = (check.faults?.(keys) ?? []).map(({ key, message }) => fault(key, message));
  const lack = keys.action === "fix" && !keys.delete && check.cannotFix?.(keys);
  if (lack) problems.push(fault("action", `A fix needs replacements. ${lack}, or choose another action.`));
  for (const key of ["in", "delete"] as const) {
    if (keys[key] && (check.kind !== "finder" || check.findsWholeText))
      problems.push(
        fault(
          key,
          `The check ${quote(check.name)} judges a whole text, so "${key}" has no meaning for it. Remove the key.`,
        ),
      );
  }
  if (keys.scope === "comments" && keys.on?.includes("file") === false)
    problems.push(
      fault("scope", 'Comments are in source files. Add "file" to "on", or choose another scope.'),
    );
  const rule = createRule(check, keys, authorOf(entries, "check").origin);
  const call = rule.on.some((channel) => channel === "file" || channel === "commit")
    ? undefined
    : 'Add "on": "file" or "commit", or use a gate.';
  problems.push(...conditionProblems(authorOf(entries, "when"), "rules", keys.when, { call }));
  return { result: keys.enabled && problems.length === 0 ? rule : undefined, problems };
}
