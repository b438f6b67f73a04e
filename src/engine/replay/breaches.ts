import { relative, resolve } from "pathe";
import { type Evaluation, whyNot } from "../conditions/evaluate";
import { seenFrom, type Situation } from "../conditions/situation";
import { rulesOn } from "../config";
import type { AgentEvent } from "../events/event";
import { messageOf } from "../limits";
import type { Nudge } from "../nudges/nudge";
import { changesOfCommand, reviewFileChange } from "../review/call-texts";
import type { ReviewContext } from "../review/context";
import { review } from "../review/review";
import type { Finding, Verdict } from "../review/verdict";
import type { Action, Rule } from "../rule";
import { commitMessagesIn } from "../shell/commit-messages";
import { fromRoot } from "../path-globs";
import { REPLY_CHANNELS } from "./coverage";
import type { Occasion } from "./report";

// Finds where past replies, calls and turns broke a rule or met a nudge's conditions.

/** One place where an entry was broken, or failed. */
export type Breach = {
  readonly entry: Rule | Nudge;
  readonly in: Occasion;
  readonly action: Action;
  readonly path?: string;
} & (
  | { readonly finding: Finding; readonly verdict: Verdict }
  /** What a nudge's conditions held for. */
  | { readonly text: string }
  | { readonly failure: string }
);

export async function breachesInReply(
  event: AgentEvent<"reply">,
  rules: readonly Rule[],
  context: ReviewContext,
): Promise<Breach[]> {
  const { text, isLast, subagent } = event;
  const verdict = await review(text, rulesOn({ rules }, ...REPLY_CHANNELS), {
    ...context,
    event,
    isLast,
    isMidTurn: !isLast && !subagent,
  });
  return breachesIn(verdict, rules, "reply");
}

/** In the files and the commit messages that a call writes. */
export async function breachesInCall(situation: Situation, rules: readonly Rule[]): Promise<Breach[]> {
  const { call, context, places } = situation;
  const onCommits = rulesOn({ rules }, "commit");
  if (!call || (onCommits.length === 0 && rulesOn({ rules }, "file").length === 0)) return [];
  const { readFile = () => Promise.resolve(undefined) } = context;
  const root = places.projects[0] ?? places.cwd;
  const breaches: Breach[][] = [];

  for (const change of call.kind === "write" ? [call] : changesOfCommand(situation.invocations(), places)) {
    const path = relative(root, resolve(places.cwd, change.path));
    const verdicts = await reviewFileChange(change, {
      ...context,
      config: { rules },
      root,
      places,
      readFile,
    });
    breaches.push(verdicts.flatMap((verdict) => breachesIn(verdict, rules, "file", path)));
  }
  if (onCommits.length > 0) {
    const messages =
      call.kind === "message" && call.channel === "commit"
        ? [call.texts.join("\n\n")]
        : await commitMessagesIn(situation.invocations(), places, readFile);
    for (const message of messages)
      breaches.push(
        breachesIn(await review(message, onCommits, { ...context, isLast: false }), rules, "commit"),
      );
  }
  return breaches.flat();
}

/** The nudges whose conditions hold. */
export async function breachesOfNudges(
  situation: Situation,
  nudges: readonly Nudge[],
  occasion: Occasion,
): Promise<Breach[]> {
  const breaches: Breach[] = [];
  for (const nudge of nudges) {
    const { when = {}, origin, message, pattern, outer } = nudge;
    const evaluation: Evaluation = {
      situation: seenFrom(outer?.when, situation),
      facts: {},
      origin,
      message,
    };
    const common = { entry: nudge, in: occasion, action: pattern === "gate" ? "block" : "warn" } as const;
    try {
      if (!(await whyNot(when, evaluation))) breaches.push({ ...common, text: subjectOf(evaluation) });
    } catch (error) {
      breaches.push({ ...common, failure: `It failed: ${messageOf(error)}.` });
    }
  }
  return breaches;
}

function breachesIn(verdict: Verdict, rules: readonly Rule[], occasion: Occasion, path?: string): Breach[] {
  return verdict.findings.flatMap((finding): Breach | [] => {
    const rule = rules.find(({ id }) => id === finding.rule);
    if (!rule) return [];
    // Nobody redrafts for the screen alone.
    const onlyWarns = occasion === "reply" && finding.action === "redraft" && !rule.on.includes("response");
    const common = { entry: rule, in: occasion, action: onlyWarns ? "warn" : finding.action, path };
    return finding.isFailure ? { ...common, failure: finding.message } : { ...common, finding, verdict };
  });
}

/** Of a long line, the program that the conditions named says more than its start does. */
function subjectOf({
  situation: { event, call, text, places },
  programs: [program] = [],
}: Evaluation): string {
  if (event?.type === "prompt") return event.text;
  if (!call) return text ?? "";
  if (call.kind === "write" || call.kind === "read")
    return `${call.name} ${fromRoot(resolve(places.cwd, call.path), places)}`;
  if (call.kind !== "shell") return `${call.name} ${call.subject}`.trim();
  return program && call.line.length > 120 ? program.words.join(" ") : call.line;
}
