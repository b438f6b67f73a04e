import type { Proposal } from "../../config/import/instructions/instruction";
import { isError } from "../../config/problem";
import type { ToolNames } from "../../engine/capabilities";
import { tryGateExample } from "../../engine/nudges/examples";
import { gradeExample, reviewExample } from "../../engine/review/examples";
import { quote } from "../../engine/text/quote";
import { OFFLINE_CONTEXT } from "../offline-context";
import { loadRuleText } from "../rules/rule-store";

/** Why a proposal does not load, or which of its own examples it fails. Undefined if it is sound. Nothing is run. */
export async function faultOf(proposal: Proposal, tools: ToolNames): Promise<string | undefined> {
  const { rules, nudges, problems } = loadRuleText("the proposal", JSON.stringify(proposal)).config;
  const problem = problems.find(isError);
  if (problem) return problem.message;
  const context = { ...OFFLINE_CONTEXT, tools };
  const failed = (input = ""): string => `It fails its example ${quote(input)}.`;
  for (const rule of rules)
    for (const example of rule.examples ?? [])
      if (!gradeExample(example, await reviewExample(example, rule, context)).passes)
        return failed(example.input);
  for (const gate of nudges)
    for (const example of gate.examples ?? [])
      if ((await tryGateExample(gate, example, context)).decision !== example.decision)
        return failed(example.write ?? example.read ?? example.input);
  return undefined;
}
