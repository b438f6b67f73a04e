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

/** The model calls of one request. A request is reviewed again with each new answer, so a call is told several times. */
export class JudgeCalls {
  private readonly calls = new Map<string, StoredCall>();

  readonly add = ({ key, rules, prompt }: ModelCall, answer: ModelAnswer): void => {
    const estimate = (text: string): number =>
      Math.ceil((prompt.length + text.length) / CHARACTERS_PER_TOKEN);
    const tokens = "error" in answer ? 0 : (answer.tokens ?? estimate(answer.text));
    this.calls.set(key, { time: Date.now(), rules, tokens });
  };

  async record(state: State, trace?: (line: string) => void): Promise<void> {
    for (const call of this.calls.values()) {
      trace?.(`judges ${call.rules.join(", ")}: 1 model call, about ${call.tokens} tokens`);
      await state.append("judge-calls", "all", JSON.stringify(call));
    }
  }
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
