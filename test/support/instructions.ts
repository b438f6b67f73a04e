import { CLAUDE_TOOL_NAMES } from "../../src/agents/claude/capabilities";
import { instructionsIn } from "../../src/config/import/instructions";
import { joinProposals } from "../../src/config/import/instructions/instruction";
import { type GateExample, tryGateExample } from "../../src/engine/nudges/examples";
import { type Example, reviewExample } from "../../src/engine/review/examples";
import { OFFLINE_CONTEXT } from "../../src/runtime/offline-context";
import { loadRuleText } from "../../src/runtime/rules/rule-store";

const CONTEXT = { ...OFFLINE_CONTEXT, tools: CLAUDE_TOOL_NAMES };

/** All that a file's instructions enforce without a model. */
export function enforcedBy(markdown: string) {
  const enforceable = instructionsIn(markdown, "CLAUDE.md").filter(({ status }) => status === "enforceable");
  return joinProposals(enforceable.map(({ proposal }) => proposal));
}

const configFor = (markdown: string) => loadRuleText("rules", JSON.stringify(enforcedBy(markdown))).config;

export type Call = string | Omit<GateExample, "decision">;

/** The strictest decision of a file's gates on a shell line, or on another call. */
export async function decisionOn(markdown: string, call: Call) {
  const example = { ...(typeof call === "string" ? { input: call } : call), decision: "allow" as const };
  const gates = configFor(markdown).nudges.filter(({ pattern }) => pattern === "gate");
  const results = await Promise.all(gates.map((gate) => tryGateExample(gate, example, CONTEXT)));
  return ["deny", "ask"].find((each) => results.some(({ decision }) => decision === each)) ?? "allow";
}

export type Text = string | { commit: string } | Example;

/** Whether a file's rules object to a reply, a commit message, or a file's text. */
export async function objectsTo(markdown: string, text: Text) {
  const isCommit = typeof text !== "string" && "commit" in text;
  const example = typeof text === "string" ? { input: text } : isCommit ? { input: text.commit } : text;
  const channel = isCommit ? "commit" : example.file ? "file" : "response";
  const rules = configFor(markdown).rules.filter(({ on }) => on.includes(channel));
  const verdicts = await Promise.all(rules.map((rule) => reviewExample(example, rule, CONTEXT)));
  return verdicts.some(({ decision }) => decision !== "allow");
}
