import { oneLine } from "../../engine/text/quote";
import { describeJudgeCost } from "../storage/judge-costs";
import type { Diagnosis } from "./diagnosis";

/** A diagnosis as lines for a person. */
export function describeDiagnosis(diagnosis: Diagnosis): string[] {
  const { configDir, ruleFiles, routes, summary, untested, rules, judges, problems } = diagnosis;
  const findings = [
    ...problems.map(({ message }) => `Problem: ${oneLine(message)}`),
    ...untested.map((what) => `Not tried: ${what}`),
  ];
  return [
    `Config folder: ${oneLine(configDir)}`,
    ...ruleFiles.map((path) => `Rule file: ${oneLine(path)}`),
    `Installed: ${routes.join(", ") || "nothing"}`,
    ...summary,
    ...(rules.length > 0 ? ["", "Reach:"] : []),
    ...rules.map(
      ({ id, reach, lastFired }) =>
        `  ${oneLine(`${id}: ${reach.text}${lastFired ? ` Last fired ${lastFired}.` : ""}`)}`,
    ),
    ...(judges.length > 0 ? ["", "Cost of judges:"] : []),
    ...judges.map((cost) => `  ${oneLine(describeJudgeCost(cost))}`),
    "",
    ...(findings.length > 0 ? findings : ["No problem was found."]),
  ];
}
