import { checkNamed, CHECKS } from "../checks";
import { quote } from "../text/quote";
import type { Entry, JsonObject } from "./entry";
import { advise, type Problem } from "./problem";
import { createRule, type Rule } from "./rule";
import type { RuleFile } from "./rule-file";
import { commonRuleKeys, type RuleKeys, ruleSchema } from "./schema";

interface Outcome {
  /** Absent when the entries make no valid rule, or switch it off. */
  readonly rule?: Rule;
  readonly problems: Problem[];
}

const CHECK_NAMES = CHECKS.map(({ name }) => name);
const SCHEMAS = new Map(CHECKS.map((check) => [check, ruleSchema(check)]));
const COMMON_KEYS = ["check", ...Object.keys(commonRuleKeys.shape)];

/** Each id's entries, in the order of the layers. */
export function entriesById(layers: readonly RuleFile[]): Map<string, Entry[]> {
  const byId = new Map<string, Entry[]>();
  for (const { id, entry } of layers.flatMap(({ rules }) => rules))
    byId.set(id, [...(byId.get(id) ?? []), entry]);
  return byId;
}

export function mergedValue(entries: readonly Entry[]): JsonObject {
  return Object.fromEntries(entries.flatMap(({ value }) => Object.entries(value)));
}

/** Makes one rule of the entries that share an id. A mistake in a later one leaves the earlier ones in force. */
export function mergeRule(entries: readonly Entry[]): Outcome {
  const keyProblems = entries.flatMap((entry, i) => unknownKeys(entry, mergedValue(entries.slice(0, i + 1))));
  const whole = validate(entries);
  let outcome = whole;
  for (let n = entries.length - 1; n > 0 && outcome.problems.length > 0; n--)
    outcome = validate(entries.slice(0, n));
  return { rule: outcome.rule, problems: [...keyProblems, ...whole.problems] };
}

function unknownKeys(entry: Entry, merged: JsonObject): Problem[] {
  const check = checkNamed(merged.check);
  const optionKeys = (check ? [check] : CHECKS).flatMap(({ options }) => Object.keys(options));
  return entry.unknownKeys([], [...COMMON_KEYS, ...optionKeys]);
}

function validate(entries: readonly Entry[]): Outcome {
  const value = mergedValue(entries);
  const authorOf = (key: unknown): Entry =>
    entries.findLast((entry) => String(key) in entry.value) ?? (entries.at(-1) as Entry);
  const fault = (key: string, message: string): Problem => authorOf(key).problem([key], message);

  const check = checkNamed(value.check);
  const schema = check && SCHEMAS.get(check);
  if (!check || !schema) {
    // Switching off a rule that only some layers or teammates have is no mistake.
    if (value.check === undefined && value.enabled === false) return { problems: [] };
    const what =
      typeof value.check === "string" ? `Unknown check ${quote(value.check)}.` : 'This rule needs a "check".';
    return { problems: [fault("check", `${what} ${advise(value.check, CHECK_NAMES)}`)] };
  }

  const parsed = schema.safeParse(value);
  if (!parsed.success)
    return { problems: parsed.error.issues.map((issue) => authorOf(issue.path[0]).explain(issue)) };

  const keys = parsed.data as RuleKeys & JsonObject;
  const problems = (check.faults?.(keys) ?? []).map(({ key, message }) => fault(key, message));
  const lack = keys.action === "fix" && check.cannotFix?.(keys);
  if (lack) problems.push(fault("action", `A fix needs replacements. ${lack}, or choose another action.`));
  return { rule: keys.enabled && problems.length === 0 ? createRule(check, keys) : undefined, problems };
}
