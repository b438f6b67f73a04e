import { askClaudeCode } from "../../agents/claude/ask";
import { messageOf } from "../../engine/limits";
import type { ModelAnswer, ModelCall } from "../../engine/review/context";
import { review } from "../../engine/review/review";
import type { Rule } from "../../engine/rule";
import type { UserPrograms } from "../../runtime/processes/user-programs";
import type { ScriptResult } from "../messages";
import { EXAMPLE_CONTEXT } from "./examples";

/** Puts a judge's question about a sample to its own `command`, or else to the user's Claude Code. */
export async function askJudge(
  rule: Rule,
  text: string,
  programs: UserPrograms,
  client: string,
): Promise<ScriptResult> {
  const askClient = ({ prompt, model }: ModelCall): Promise<ModelAnswer> =>
    askClaudeCode(client, prompt, model).then(
      (answer) => ({ text: answer }),
      (error: unknown) => ({ error: messageOf(error).replace(/\.$/, "") }),
    );
  const {
    findings: [finding],
  } = await programs.withModelAnswers(
    (modelAnswers) => review(text, [rule], { ...EXAMPLE_CONTEXT, modelAnswers, ignoresConditions: true }),
    askClient,
  );
  if (text.trim() === "") return { decision: "allow", outcome: "No model is asked about an empty text" };
  if (!finding) return { decision: "allow", outcome: "The model answered no, so the text passes" };
  const outcome = finding.isFailure
    ? "The model gave no answer"
    : "The model answered yes, so the text breaks the rule";
  return { decision: "deny", outcome, text: finding.message };
}
