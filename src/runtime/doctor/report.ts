import { oneLine } from "../../engine/text/quote";
import type { LiveEntry } from "../rules/live-entries";
import { describeProjectsBelow } from "../rules/projects-below";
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
    ...[describeProjectsBelow(diagnosis.projectsBelow) ?? []].flat(),
    `Installed: ${routes.join(", ") || "nothing"}`,
    ...summary,
    ...(rules.length > 0 ? ["", "Reach:"] : []),
    ...rules.map((entry) => `  ${oneLine(describeEntry(entry))}`),
    ...diagnosis.otherAgents.flatMap(describeOtherAgent),
    ...(judges.length > 0 ? ["", "Cost of judges:"] : []),
    ...judges.map((cost) => `  ${oneLine(describeJudgeCost(cost))}`),
    "",
    ...(findings.length > 0 ? findings : ["No problem was found."]),
  ];
}

function describeOtherAgent({ agent, rules }: Diagnosis["otherAgents"][number]): string[] {
  const limited = rules.filter(({ reach }) => reach.level !== "full");
  const lines = limited.map(({ id, reach }) => `  ${oneLine(`${id}: ${reach.text}`)}`);
  return lines.length > 0 ? ["", `Limits in ${agent}:`, ...lines] : [];
}

function describeEntry({ id, reach, lastFired, from, locked, source }: LiveEntry): string {
  const origin = `From ${from.join(", then ")}${source ? `, for ${source}` : ""}.`;
  return [`${id}: ${reach.text}`, lastFired && `Last fired ${lastFired}.`, origin, locked && "Locked."]
    .filter(Boolean)
    .join(" ");
}
