import { CLAUDE_TOOL_NAMES } from "../../agents/claude/capabilities";
import type { Config } from "../../engine/config";
import { tryGateExample } from "../../engine/nudges/examples";
import type { Nudge } from "../../engine/nudges/nudge";
import type { ReviewContext } from "../../engine/review/context";
import { gradeExample, reviewExample } from "../../engine/review/examples";
import type { Rule } from "../../engine/rule";
import { quote } from "../../engine/text/quote";
import { OFFLINE_CONTEXT } from "../../runtime/offline-context";
import type { ExampleGrade, ExampleScores } from "../messages";

export const EXAMPLE_CONTEXT: ReviewContext = { ...OFFLINE_CONTEXT, tools: CLAUDE_TOOL_NAMES };

const DECISIONS = {
  allow: "is now allowed",
  modify: "is now fixed",
  ask: "now asks you",
  deny: "is now stopped",
} as const;
const PASSES: ExampleGrade = { status: "passes" };

export function gradesOf(entry: Rule | Nudge): Promise<ExampleGrade[]> {
  return "kind" in entry ? gradeRule(entry) : gradeGate(entry);
}

async function gradeRule(rule: Rule): Promise<ExampleGrade[]> {
  const { examples = [] } = rule;
  if (rule.kind === "judge")
    return examples.map(() => ({ status: "not run", note: "The editor asks no model by itself." }));
  const grades: ExampleGrade[] = [];
  for (const example of examples) {
    const { passes, got, failure } = gradeExample(
      example,
      await reviewExample(example, rule, EXAMPLE_CONTEXT),
    );
    // A rule that hangs costs one deadline, and not one for each example.
    if (failure) return examples.map((_, i) => grades[i] ?? { status: "fails", note: failure });
    const instead =
      got.decision === "modify" ? `now becomes ${quote(got.output ?? "")}` : DECISIONS[got.decision];
    grades.push(passes ? PASSES : { status: "fails", note: `It ${instead}.` });
  }
  return grades;
}

async function gradeGate(gate: Nudge): Promise<ExampleGrade[]> {
  const { examples = [] } = gate;
  const grades: ExampleGrade[] = [];
  for (const example of examples) {
    const { decision, why } = await tryGateExample(gate, example, EXAMPLE_CONTEXT);
    if (!decision) return examples.map((_, i) => grades[i] ?? { status: "fails", note: why });
    grades.push(
      decision === example.decision ? PASSES : { status: "fails", note: `It ${DECISIONS[decision]}.` },
    );
  }
  return grades;
}

/** Grades the examples of rules and gates, and again only those of the entries that have changed. */
export class ExampleGrader {
  private known = new Map<string, ExampleGrade[]>();

  async scores({ rules, nudges }: Config): Promise<ExampleScores> {
    const known = new Map<string, ExampleGrade[]>();
    const scores: ExampleScores[number][] = [];
    for (const entry of [...rules, ...nudges].filter(({ examples }) => examples)) {
      const key = JSON.stringify("kind" in entry ? entry.keys : entry);
      const grades = this.known.get(key) ?? (await gradesOf(entry));
      known.set(key, grades);
      const total = grades.filter(({ status }) => status !== "not run").length;
      const passed = grades.filter(({ status }) => status === "passes").length;
      if (total > 0)
        scores.push({ section: "kind" in entry ? "rules" : "nudges", id: entry.id, passed, total });
    }
    this.known = known;
    return scores;
  }
}
