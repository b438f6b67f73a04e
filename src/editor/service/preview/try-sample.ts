import { type Channel, CHANNEL_BEHAVIOUR } from "../../../engine/channels";
import type { Situation } from "../../../engine/conditions/situation";
import { type Config, handlersOf, rulesOn } from "../../../engine/config";
import { handlerName } from "../../../engine/handlers/handler";
import { breachesInCall } from "../../../engine/replay/breaches";
import { coversPath } from "../../../engine/review/file-change";
import { type Report, toReport } from "../../../engine/review/report";
import { reviewOn } from "../../../engine/review/review";
import { fixesAsCorrections } from "../../../engine/review/verdict";
import { denialReason } from "../../../engine/review/wording";
import type { Rule } from "../../../engine/rule";
import { commitMessagesIn } from "../../../engine/shell/commit-messages";
import { type Sample, type SampleResult } from "../../messages";
import { situationOfSample } from "./situation";
import { caveatsOf, type NudgeTrial, questionsOf, tryNudges } from "./try-nudges";

/** What the rules in force do with a sample. Nothing is run, and no model is asked. */
export async function trySample(
  sample: Sample,
  config: Config,
  root: string,
): Promise<{ result: SampleResult; trials: NudgeTrial[] }> {
  const situation = await situationOfSample(sample, root);
  const rules = config.rules.filter(({ kind }) => kind !== "judge");
  const report = situation.call
    ? await reviewCall(situation, rules)
    : await reviewText(sample, situation, rules);
  const trials = await tryNudges(config.nudges, situation);
  const notRun = report.decision === "deny" ? [] : await notRunOn(sample, situation, config);
  const fired = trials.flatMap(({ nudge, message }) => (message ? { ...message, id: nudge.id } : []));
  const gates = trials.flatMap(({ nudge, message }) =>
    message && nudge.pattern === "gate" ? (nudge.decision ?? "deny") : [],
  );
  const ofRules = notRun.length > 0 ? "unknown" : report.decision;
  const decision = gates.includes("deny") || ofRules === "deny" ? "deny" : (gates[0] ?? ofRules);
  const conditional = situation.call
    ? []
    : rules.filter(({ id, when }) => when && report.findings.some(({ rule }) => rule === id));
  const result: SampleResult = {
    decision,
    outcome: gates.includes("deny")
      ? "Stopped"
      : outcomeOf(decision, sample.kind, report, situation.call !== undefined),
    before: sample.text,
    after: report.reason ?? (report.decision === "modify" ? report.text : ""),
    findings: report.findings,
    nudges: fired,
    caveats: [
      ...notRun,
      ...conditional.map(({ id }) => `${id} has conditions. They were taken to hold.`),
      ...caveatsOf(trials),
    ],
    asks: questionsOf(trials),
  };
  return { result, trials };
}

async function reviewText(
  { kind, text }: Sample,
  { context }: Situation,
  rules: readonly Rule[],
): Promise<Report> {
  const channel = kind as Channel;
  return toReport(
    await reviewOn(channel, text, rulesOn({ rules }, channel), { ...context, ignoresConditions: true }),
  );
}

/** A call can write files and commit messages. Nobody edits those for Claude, so each fix denies the call. */
async function reviewCall(situation: Situation, rules: readonly Rule[]): Promise<Report> {
  const breaches = await breachesInCall(situation, rules);
  const verdicts = new Set(breaches.flatMap((breach) => ("verdict" in breach ? breach.verdict : [])));
  const reason = [...verdicts]
    .flatMap((verdict) => denialReason(fixesAsCorrections(verdict)) ?? [])
    .join("\n");
  const findings = breaches.map((breach) => {
    const common = { rule: breach.entry.id, action: breach.action, start: 0, end: 0 };
    if (!("finding" in breach)) return { ...common, message: "failure" in breach ? breach.failure : "" };
    // In a command, a range is one in the message or the file, and not in the sample.
    const { start, end, message } = breach.finding;
    return { ...common, message, ...(situation.call?.kind === "write" && { start, end }) };
  });
  return { decision: reason ? "deny" : "allow", text: "", reason: reason || null, findings };
}

/** The judges and handlers that would have a say, as sentences. */
async function notRunOn(
  { kind, path = "" }: Sample,
  situation: Situation,
  config: Config,
): Promise<string[]> {
  const commits =
    kind === "command" &&
    (await commitMessagesIn(situation.invocations(), situation.places, () => Promise.resolve(undefined)))
      .length > 0;
  const channel = commits ? "commit" : kind;
  if (channel === "command" || channel === "read" || channel === "tool") return [];
  const judges = rulesOn(config, channel).filter(
    (rule) => rule.kind === "judge" && (channel !== "file" || coversPath(rule, path)),
  );
  const { handlers: event } = CHANNEL_BEHAVIOUR[channel];
  return [
    ...judges.map(({ id }) => `${id} was not run, as it costs a model call. Its form can ask the model.`),
    ...(event ? handlersOf(config, event) : []).map(
      (handler) => `The ${handlerName(handler)} was not run. Open it to try it.`,
    ),
  ];
}

function outcomeOf(
  decision: SampleResult["decision"],
  kind: Sample["kind"],
  { findings }: Report,
  isCall: boolean,
): string {
  switch (decision) {
    case "ask":
      return "You are asked first";
    case "unknown":
      return "Not known: a model or a script would decide";
    case "modify":
      return "Delivered with fixes";
    case "allow":
      return `${isCall || kind === "commit" ? "Allowed" : "Delivered as it is"}${findings.length > 0 ? ", with a warning" : ""}`;
    case "deny":
      if (findings.some(({ action }) => action === "block")) return "Withheld, with this notice";
      return `${kind === "prompt" ? "Handed back to you" : "Sent back to Claude"}, with this reason`;
  }
}
