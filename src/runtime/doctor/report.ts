import { oneLine } from "../../engine/text/quote";
import type { Diagnosis } from "./diagnosis";

/** A diagnosis as lines for a person. */
export function describeDiagnosis(diagnosis: Diagnosis): string[] {
  const { configDir, ruleFiles, routes, summary, untested, rules, problems } = diagnosis;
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
    "",
    ...(findings.length > 0 ? findings : ["No problem was found."]),
  ];
}
