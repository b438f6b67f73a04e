import type { EditorState, JsonObject, JsonSchema, ListedRule, RuleChange } from "../protocol/rule-editor";

/** A rule in the form, not yet in the file. */
export interface Draft {
  /** The rule as it was when the form opened. A new rule has none. */
  readonly original?: ListedRule;
  readonly value: JsonObject;
}

export function newDraft({ rules, schemas }: EditorState): Draft {
  let n = rules.length + 1;
  while (rules.some(({ value }) => value.id === `rule-${n}`)) n++;
  return { value: { id: `rule-${n}`, check: Object.keys(schemas)[0] } };
}

/** Undefined when someone has changed or removed the rule since the form opened. */
export function changeFor({ original, value }: Draft, { rules }: EditorState): RuleChange | undefined {
  if (!original) return { index: Number.MAX_SAFE_INTEGER, value };
  const same = rules.filter((rule) => JSON.stringify(rule.value) === JSON.stringify(original.value));
  const index = (same.find((rule) => rule.index === original.index) ?? same[0])?.index;
  return index === undefined ? undefined : { index, value };
}

export function propertiesOf(schema: JsonSchema | undefined): [string, JsonSchema][] {
  return Object.entries(schema?.properties ?? {}) as [string, JsonSchema][];
}

/** Switches a rule to another check. The old check's options go; keys that no schema knows stay. */
export function withCheck(value: JsonObject, check: string, schemas: EditorState["schemas"]): JsonObject {
  const [before, after] = [schemas[String(value.check)]?.properties ?? {}, schemas[check]?.properties ?? {}];
  const kept = Object.entries(value).filter(([key]) => !(key in before) || key in after);
  return { ...Object.fromEntries(kept), check };
}
