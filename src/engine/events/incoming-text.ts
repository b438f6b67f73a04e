import type { EventNamed, HookAnswer } from "../../agents/hook-json/events";
import { rulesOn } from "../../config/resolve";
import type { InboundAnswer, InboundRequest } from "../../runtime/protocol/messages";
import type { Visit } from "../../runtime/visit";
import { review } from "../review/review";
import { isBlocked, soften, type Verdict } from "../review/verdict";
import { denialReason, ruleNames, standIn } from "../review/wording";
import { isMachineTurn } from "./nudges";

// Text on its way to the model: prompts and the output of tools.

async function judge(
  visit: Visit,
  text: string,
  { channel, guardsOnly }: Omit<InboundRequest, "texts">,
): Promise<Verdict> {
  const rules = guardsOnly
    ? rulesOn(visit.config, "prompt", "tool-output").filter(({ isGuard }) => isGuard)
    : rulesOn(visit.config, channel);
  const verdict = await review(text, rules, visit.ports, { isLast: false });
  // Only a person can write a text again.
  return channel === "prompt" && !guardsOnly ? verdict : soften(verdict);
}

const delivered = (verdict: Verdict): string => (isBlocked(verdict) ? standIn(verdict) : verdict.text);

export async function onInbound(
  visit: Visit,
  request: InboundRequest,
): Promise<Omit<InboundAnswer, "notices">> {
  const verdicts: Verdict[] = [];
  for (const text of request.texts) verdicts.push(await judge(visit, text, request));
  for (const verdict of verdicts) await visit.conclude(request.channel, verdict);
  const denied = verdicts.find(({ decision }) => decision === "deny");
  return {
    texts: verdicts.map(delivered),
    denial: denied && { reason: denialReason(denied) ?? "", handsBack: !isBlocked(denied) },
  };
}

/** A settings hook cannot change a prompt. So one that holds a secret is refused, and other fixes are left. */
export async function onUserPromptSubmit(
  visit: Visit,
  { prompt }: EventNamed<"UserPromptSubmit">,
): Promise<HookAnswer> {
  const verdict = await judge(visit, prompt, {
    channel: "prompt",
    guardsOnly: isMachineTurn(prompt),
  });
  const secrets = verdict.findings.filter(({ action, isGuarded }) => action === "fix" && isGuarded);
  const unmasked =
    secrets[0] &&
    `Copydesk did not send this prompt, under ${ruleNames(secrets)}. ${secrets[0].message} Take it out, and send the prompt again.`;
  const reason = unmasked ?? denialReason(verdict);
  await visit.conclude(
    "prompt",
    reason
      ? { ...verdict, decision: "deny" }
      : { ...verdict, findings: verdict.findings.filter(({ action }) => action !== "fix") },
  );
  return reason
    ? {
        decision: "block",
        reason,
        hookSpecificOutput: { hookEventName: "UserPromptSubmit", suppressOriginalPrompt: true },
      }
    : {};
}

/** Keys whose values are not text that the model reads. */
const NOT_TEXT = /^(?:type|base64|data|media_type|mimeType)$/;

export async function onPostToolUse(
  visit: Visit,
  { tool_response }: EventNamed<"PostToolUse">,
): Promise<HookAnswer> {
  if (tool_response === undefined || rulesOn(visit.config, "tool-output").length === 0) return {};
  const texts = new Set<string>();
  const original = JSON.stringify(tool_response, (key, value: unknown) => {
    if (typeof value === "string" && !NOT_TEXT.test(key)) texts.add(value);
    return value;
  });
  const answer = await onInbound(visit, { channel: "tool-output", texts: [...texts] });
  const changes = new Map(
    [...texts].flatMap((text, i) => (answer.texts[i] === text ? [] : [[text, answer.texts[i]]])),
  );
  if (changes.size === 0) return {};
  const updatedToolOutput: unknown = JSON.parse(original, (key, value: string) =>
    NOT_TEXT.test(key) ? value : (changes.get(value) ?? value),
  );
  return { hookSpecificOutput: { hookEventName: "PostToolUse", updatedToolOutput } };
}
