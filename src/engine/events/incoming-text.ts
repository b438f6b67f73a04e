import { type Channel, CHANNEL_BEHAVIOUR } from "../channels";
import { type Config, rulesOn } from "../config";
import { reviewOn } from "../review/review";
import { findingsTo, isBlocked, type Verdict } from "../review/verdict";
import { blockNotice, denialReason, ruleNames } from "../review/wording";
import type { Rule } from "../rule";
import type { EventContext } from "./context";
import type { AgentEvent } from "./event";
import { denialOf, type Outcome } from "./outcome";
import { logVerdict, reportVerdict, reportVerdicts } from "./reporting";

// Text on its way to the model: prompts, attached files and the output of tools.

export async function onIncomingText(
  { channel, texts, guardsOnly }: AgentEvent<"incoming-text">,
  context: EventContext,
): Promise<Outcome> {
  const rules = guardsOnly ? incomingGuards(context.config) : rulesOn(context.config, channel);
  const canReplace = context.capabilities.channels[channel]?.replaces === "everywhere";
  const verdicts: Verdict[] = [];
  for (const text of texts) {
    // Nobody can write again what the agent has put together, so that is treated as a tool's output is.
    const verdict = await reviewOn(guardsOnly ? "tool-output" : channel, text, rules, context);
    if (verdict.pendingCall) return { pendingCall: verdict.pendingCall };
    verdicts.push(verdict);
  }
  if (!canReplace) return refuseOrPass(channel, verdicts, context);

  const notices = await reportVerdicts(channel, verdicts, context);
  const delivered = verdicts.map((verdict) => (isBlocked(verdict) ? blockNotice(verdict) : verdict.text));
  const denied = verdicts.find(({ decision }) => decision === "deny");
  return {
    notices,
    texts: delivered.some((text, i) => text !== texts[i]) ? delivered : undefined,
    denial: denied && CHANNEL_BEHAVIOUR[channel].block === "deny" ? denialOf(denied) : undefined,
  };
}

/** The rules for text of mixed origin, such as a prompt's attached file. */
export function incomingGuards(config: Config): Rule[] {
  return rulesOn(config, "prompt", "tool-output").filter(({ isGuard }) => isGuard);
}

/** Where the route cannot change the text, one that holds a secret is refused, and other fixes are left out. */
async function refuseOrPass(
  channel: Channel,
  verdicts: readonly Verdict[],
  context: EventContext,
): Promise<Outcome> {
  const reasons = verdicts.map((verdict) => unmaskedSecretReason(verdict) ?? denialReason(verdict));
  const asApplied = verdicts.map((verdict, i): Verdict =>
    reasons[i]
      ? { ...verdict, decision: "deny" }
      : { ...verdict, findings: verdict.findings.filter(({ action }) => action !== "fix") },
  );
  const notices = await reportVerdicts(channel, asApplied, context);
  const reason = reasons.find(Boolean);
  return { notices, denial: reason ? { reason, hidesText: true } : undefined };
}

function unmaskedSecretReason(verdict: Verdict): string | undefined {
  const secrets = findingsTo("fix", verdict).filter(({ isGuarded }) => isGuarded);
  const [first] = secrets;
  return (
    first &&
    `Copydesk did not send this prompt, under ${ruleNames(secrets)}. ${first.message} Take it out, and send the prompt again.`
  );
}

/** A file that cannot be masked on its way is refused if a guard finds anything in it. */
export async function onAttachment(
  { path }: AgentEvent<"attachment">,
  context: EventContext,
): Promise<Outcome> {
  const text = (await context.readFile(path)) ?? "";
  const verdict = await reviewOn("tool-output", text, incomingGuards(context.config), context);
  const hiding = verdict.findings.filter(({ action }) => action === "fix" || action === "block");
  if (hiding.length === 0) return { notices: await reportVerdict("tool-output", verdict, context) };
  logVerdict("tool-output", { ...verdict, decision: "deny" }, context);
  const reason = `${path} was not attached, under ${ruleNames(hiding)}: your organisation's settings keep Copydesk from masking an attached file.`;
  return {
    denial: { reason },
    toModel: [
      `The user mentioned ${path}, which was not attached because it holds secrets. If you need it, read it with a tool.`,
    ],
  };
}
