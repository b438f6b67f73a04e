import type { Capabilities } from "../capabilities";
import { type Config, rulesOn } from "../config";
import { applyHandlers } from "../handlers/apply";
import { decide, isBlocked, untouched } from "../review/verdict";
import { blockNotice } from "../review/wording";
import type { Rule } from "../rule";
import type { EventContext } from "./context";
import { reviewPiece } from "./display-pieces";
import type { AgentEvent } from "./event";
import { type Outcome, outcomeOfVerdict } from "./outcome";
import { logVerdict, reportVerdict } from "./reporting";

// Replies that come piece by piece, from a sender that shows each answer at once.

export async function onDisplay(event: AgentEvent<"display">, context: EventContext): Promise<Outcome> {
  const { text, piece } = event;
  const isFinal = piece?.isFinal ?? true;
  const rules = displayRules(context.config, context.capabilities);
  let shown = text;
  if (rules.length > 0) {
    const reviewed = await reviewPiece(event, rules, context);
    shown = reviewed.shown;
    if (isFinal && reviewed.verdict.decision !== "allow") logVerdict("display", reviewed.verdict, context);
  }
  if (shown === "" && !isFinal) return text === "" ? {} : { text: "" };

  const handled = await applyHandlers("MessageDisplay", untouched(shown), { piece }, context);
  const failures = handled.findings.filter(({ isFailure }) => isFailure);
  const notices = await reportVerdict("display", { ...handled, findings: failures }, context);
  shown = isBlocked(handled) ? `${blockNotice(handled)}\n` : handled.text;
  return { notices, text: shown === text ? undefined : shown };
}

/** Where a route cannot change a reply itself, the screen is the only chance for the rules on replies. */
export function displayRules(config: Config, { channels }: Capabilities): Rule[] {
  return channels.response?.replaces === "screen"
    ? rulesOn(config, "display", "response")
    : rulesOn(config, "display");
}

/** Someone else's stream. Its pieces are joined as the screen's are, so that no rule sees half a key. */
export async function onReplyChunk(
  event: AgentEvent<"reply-chunk">,
  context: EventContext,
): Promise<Outcome> {
  const { shown, verdict } = await reviewPiece(event, rulesOn(context.config, "response"), context);
  const ofPiece = isBlocked(verdict) ? verdict : decide({ ...untouched(event.text), text: shown });
  const handled = await applyHandlers("PreResponseChunk", ofPiece, { piece: event.piece }, context);
  return { ...outcomeOfVerdict(handled), notices: await reportVerdict("response", handled, context) };
}
