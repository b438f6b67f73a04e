import type { ModelAnswer, ModelCall } from "../../engine/review/context";
import type { State } from "./state";

const MOST_CALLS = 5000;
const DAYS = 7;
/** For a judge's `command`, which does not say what it used. */
const CHARACTERS_PER_TOKEN = 4;

/** What the judges that share a call have cost in the last seven days. These names are public, through `doctor --json`. */
export interface JudgeCost {
  readonly rules: readonly string[];
  readonly calls: number;
  readonly tokens: number;
}

interface StoredCall extends Pick<JudgeCost, "rules" | "tokens"> {
  readonly time: number;
}

export function tokensOf({ prompt }: ModelCall, answer: ModelAnswer): number {
  if ("error" in answer) return 0;
  return answer.tokens ?? Math.ceil((prompt.length + answer.text.length) / CHARACTERS_PER_TOKEN);
}

export function recordJudgeCall(state: State, { rules }: ModelCall, tokens: number): Promise<void> {
  return state.append(
    "judge-calls",
    "all",
    JSON.stringify({ time: Date.now(), rules, tokens } satisfies StoredCall),
  );
}

export async function judgeCosts(state: State): Promise<JudgeCost[]> {
  const costs = new Map<string, JudgeCost>();
  for (const line of await state.appended("judge-calls", "all", MOST_CALLS)) {
    const { time, rules, tokens } = JSON.parse(line) as StoredCall;
    const sum = costs.get(rules.join()) ?? { calls: 0, tokens: 0 };
    if (time > Date.now() - DAYS * 86_400_000)
      costs.set(rules.join(), { rules, calls: sum.calls + 1, tokens: sum.tokens + tokens });
  }
  return [...costs.values()];
}

export function describeJudgeCost({ rules, calls, tokens }: JudgeCost): string {
  return `${rules.join(", ")}: ${calls} model ${calls === 1 ? "call" : "calls"} and about ${tokens.toLocaleString("en")} tokens in the last ${DAYS} days.`;
}
