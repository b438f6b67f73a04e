import type { CheckContext } from "../checks/check";
import { isJsonObject, parseJsonOrUndefined } from "../json";
import type { Rule } from "../rule";
import { shortHash } from "../text/hash";
import { oneLine } from "../text/quote";
import type { ReviewContext } from "./context";
import { judgePrompt } from "./judge-prompt";
import { failureOf, type Finding, type Verdict, withFinding } from "./verdict";

const LONGEST_EXPLANATION = 300;

type Judge = Extract<Rule, { kind: "judge" }>;

/**
 * Adds the findings of `judge` rules. Those with the same model and command share one call. At the first call
 * that has no answer yet, the verdict gets it as `pendingCall`. A text that is denied anyway costs no call.
 */
export function applyJudges(
  start: Verdict,
  rules: readonly Rule[],
  context: CheckContext,
  { modelAnswers = {}, onModelAnswer }: ReviewContext,
): Verdict {
  let verdict = start;
  for (const judges of byModel(rules.filter((rule) => rule.kind === "judge"))) {
    if (verdict.decision === "deny" || verdict.text.trim() === "") break;
    const [
      {
        question: { model, command },
        outer,
      },
    ] = judges;
    const { prompt, schema, labels } = judgePrompt(
      judges.map(({ question }) => question),
      verdict.text,
      context,
    );
    const ids = judges.map(({ id }) => id);
    const folder = outer?.command?.root;
    const key = shortHash(JSON.stringify([model, command, prompt, folder ?? []].flat()));
    const [call, answer] = [{ key, model, command, folder, prompt, schema, rules: ids }, modelAnswers[key]];
    if (!answer) return { ...verdict, pendingCall: call };
    onModelAnswer?.(call, answer);
    for (const [i, judge] of judges.entries()) {
      const finding =
        "error" in answer
          ? failureOf(judge, answer.error)
          : findingIn(answer.text, labels[i] ?? "", judge, verdict);
      if (finding) verdict = withFinding(verdict, finding);
    }
  }
  return verdict;
}

function byModel(judges: readonly Judge[]): [Judge, ...Judge[]][] {
  const groups = new Map<string, [Judge, ...Judge[]]>();
  for (const judge of judges) {
    const key = JSON.stringify([judge.question.model, judge.question.command, judge.outer?.command]);
    groups.set(key, [...(groups.get(key) ?? []), judge] as [Judge, ...Judge[]]);
  }
  return [...groups.values()];
}

/** From the client's structured answer, or from a line of a plain one. */
function verdictIn(answer: string, label: string): { yesOrNo?: string; why: string } {
  const json = parseJsonOrUndefined(answer);
  const own = isJsonObject(json) ? json[label] : undefined;
  if (isJsonObject(own))
    return {
      yesOrNo: /^(?:YES|NO)$/i.exec(String(own.answer))?.[0],
      why: typeof own.why === "string" ? own.why : "",
    };
  const [, yesOrNo, why = ""] =
    new RegExp(`${label}[*\\s]*:[*\\s]*(YES|NO)\\b[* .,:;—-]*(.*)`, "i").exec(answer) ?? [];
  return { yesOrNo, why };
}

function findingIn(answer: string, label: string, rule: Rule, { original }: Verdict): Finding | undefined {
  const { yesOrNo, why } = verdictIn(answer, label);
  if (!yesOrNo) return failureOf(rule, "the judge gave no verdict");
  if (yesOrNo.toUpperCase() === "NO") return undefined;

  const { id, action, reason, retry } = rule;
  const explanation = oneLine(why).slice(0, LONGEST_EXPLANATION);
  // The judge's words may quote the text, which a block must not repeat.
  const message =
    action === "block" || explanation === "" ? "The judge found that the text breaks the rule." : explanation;
  return { rule: id, start: 0, end: original.length, action, reason, retry, message };
}
