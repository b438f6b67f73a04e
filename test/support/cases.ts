import { describe, expect, test } from "vitest";
import { toolCallOf } from "../../src/agents/claude/tools";
import { resolveConfig } from "../../src/config/resolve";
import { parseRuleFile } from "../../src/config/rule-file";
import { whyNot } from "../../src/engine/conditions/evaluate";
import { situationOf } from "../../src/engine/conditions/situation";
import type { Nudge } from "../../src/engine/nudges/nudge";
import { review } from "../../src/engine/review/review";
import { deadline } from "../../src/runtime/deadline";

export const CONTEXT = {
  deadline,
  now: () => new Date(2026, 2, 10, 12), // A Tuesday.
};

export function configOf(...layers: (object | string)[]) {
  const text = (layer: object | string) => (typeof layer === "string" ? layer : JSON.stringify(layer));
  return resolveConfig(layers.map((layer, i) => parseRuleFile(`layer${i}.json`, text(layer))));
}

export function reviewer(...rules: object[]) {
  const config = configOf({ rules: rules.map((rule, i) => ({ id: `r${i}`, ...rule })) });
  expect(config.problems).toEqual([]);
  return (text: string) => review(text, config.rules, CONTEXT);
}

export interface Cases {
  /** A text, and what is delivered. */
  fixes?: [input: string, output: string][];
  /** A text that is denied, with each finding between ⟦ and ⟧. */
  finds?: string[];
  /** Text that the rule must leave alone. */
  leaves?: string[];
}

const titled = (text: string) => JSON.stringify(text.slice(0, 70));

export function describeRule(name: string, rule: object, { fixes = [], finds = [], leaves = [] }: Cases) {
  describe(name, () => {
    for (const [input, output] of fixes) {
      test(`fixes ${titled(input)}`, async () => {
        const check = reviewer(rule);
        expect(await check(input)).toMatchObject({ decision: "modify", text: output });
        expect(await check(output)).toMatchObject({ decision: "allow", findings: [] });
      });
    }
    for (const marked of finds) {
      test(`finds ${titled(marked)}`, async () => {
        const input = marked.replace(/[⟦⟧]/g, "");
        const { decision, findings } = await reviewer(rule)(input);
        const found = findings.reduceRight(
          (text, { start, end }) => `${text.slice(0, start)}⟦${text.slice(start, end)}⟧${text.slice(end)}`,
          input,
        );
        expect([found, decision]).toEqual([marked, "deny"]);
      });
    }
    for (const text of leaves) {
      test(`leaves ${titled(text)}`, async () => {
        expect(await reviewer(rule)(text)).toMatchObject({ decision: "allow", text, findings: [] });
      });
    }
  });
}

export const PLACES = { cwd: "/srv/shop", projects: ["/srv/shop"], home: "/home/pat", temp: "/tmp" };

/** The ids of the nudges whose conditions on a shell call hold. */
export async function nudgesMatching(
  nudges: readonly Nudge[],
  command: string,
  tool = "Bash",
  places = PLACES,
) {
  const event = { type: "tool-call", call: toolCallOf(tool, { command }, undefined) } as const;
  const situation = situationOf({ ...CONTEXT, event, places });
  const ids: string[] = [];
  for (const { id, when = {}, origin, message } of nudges)
    if (!(await whyNot(when, { situation, origin, message, facts: {} }))) ids.push(id);
  return ids;
}
