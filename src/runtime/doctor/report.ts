import { oneLine } from "../../engine/text/quote";
import type { Diagnosis } from "./diagnosis";

/** A diagnosis as lines for a person. */
export function describeDiagnosis({ routes, live, client, rules, problems }: Diagnosis): string[] {
  const triesClient = routes.some((route) => route !== "hermes");
  const unproven = client ? "no route was seen to answer" : "not tried, because Claude Code was not found";
  return [
    `Installed: ${routes.join(", ") || "nothing"}`,
    ...(triesClient ? [`Live: ${live ? `the ${live}, seen in Claude Code ${client ?? ""}` : unproven}`] : []),
    ...(rules.length > 0 ? ["", "Reach:"] : []),
    ...rules.map(
      ({ id, reach, lastFired }) =>
        `  ${oneLine(`${id}: ${reach.text}${lastFired ? ` Last fired ${lastFired}.` : ""}`)}`,
    ),
    "",
    ...(problems.length > 0
      ? problems.map(({ message }) => `Problem: ${oneLine(message)}`)
      : ["No problem was found."]),
  ];
}
