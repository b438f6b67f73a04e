import { contextAnswer, decisionAnswer, withNotices } from "../../agents/hook-json/answers";
import type { EventNamed, HookAnswer, HookEvent } from "../../agents/hook-json/events";
import { rulesOn } from "../../config/resolve";
import { contextOf, recordContext } from "../../runtime/typing/contexts";
import { onUserInputChange } from "../../runtime/typing/prompt-boxes";
import type { Typist } from "../../runtime/typing/typing-help";
import type { Visit } from "../../runtime/visit";
import { briefing } from "../review/brief";
import { review } from "../review/review";
import { decide, findingsTo, isBlocked, soften, untouched } from "../review/verdict";
import { denialReason } from "../review/wording";
import { onMessageDisplay } from "./display";
import { reviewPiece } from "./display-pieces";
import { onPostToolUse, onUserPromptSubmit } from "./incoming-text";
import { addNudges } from "./nudges";
import { onPostResponse, onPreResponse, onStop } from "./reply";
import { onPreToolUse } from "./tool-call";

/** Events whose answer reaches the user with its notices, and not in the middle of something else. */
const TELLS_OF_RULE_FILES = ["PreResponse", "SessionStart", "Stop"];

export async function onHookEvent(visit: Visit, event: HookEvent, typist: Typist): Promise<HookAnswer> {
  if (event.hook_event_name === "UserInputChange") return onUserInputChange(typist, visit, event);
  if (event.hook_event_name === "pre_gateway_text_send") return onOutbound(visit, event);
  // The mod has applied the rules to these already, and sends them only for the nudges.
  const isJudged =
    visit.caller.via === "mod" && ["UserPromptSubmit", "PostToolUse", "Stop"].includes(event.hook_event_name);
  const answer = isJudged ? {} : await answerTo(visit, event);
  if (TELLS_OF_RULE_FILES.includes(event.hook_event_name) && visit.caller.via === "hook")
    await visit.tellOfRuleFiles();
  return addNudges(visit, event, withNotices(answer, visit.notices));
}

async function answerTo(
  visit: Visit,
  event: Exclude<HookEvent, EventNamed<"UserInputChange" | "pre_gateway_text_send">>,
): Promise<HookAnswer> {
  switch (event.hook_event_name) {
    case "PreResponse":
      return onPreResponse(visit, event);
    case "PreResponseChunk":
      return onChunk(visit, event);
    case "PostResponse":
      return onPostResponse(visit, visit.payload(event));
    case "MessageDisplay":
      return onMessageDisplay(visit, event);
    case "SessionStart":
      return onSessionStart(visit, event);
    case "UserPromptSubmit":
      return onUserPromptSubmit(visit, event);
    case "PreToolUse":
      return onPreToolUse(visit, event);
    case "PostToolUse":
      return onPostToolUse(visit, event);
    case "Stop":
      await recordContext(
        visit.state,
        visit.caller.session_id,
        visit.caller.cwd,
        await contextOf(visit, event),
      );
      return onStop(visit, event);
    case "SessionEnd":
      await recordContext(visit.state, visit.caller.session_id, visit.caller.cwd, undefined);
      return {};
  }
}

/** A resumed session has its briefing already. One that was compacted has lost it. */
async function onSessionStart(visit: Visit, { source }: EventNamed<"SessionStart">): Promise<HookAnswer> {
  const text = visit.config.brief ? briefing(visit.config.rules) : undefined;
  const isDue =
    text !== undefined && ((await visit.isNews(text)) || source === "compact" || source === "clear");
  return contextAnswer("SessionStart", isDue ? text : undefined);
}

/** Someone else's stream. Its pieces are joined as the screen's are, so that no rule sees half a key. */
async function onChunk(visit: Visit, event: EventNamed<"PreResponseChunk">): Promise<HookAnswer> {
  const { shown, verdict } = await reviewPiece(visit, event, event.delta, rulesOn(visit.config, "response"));
  const handled = isBlocked(verdict)
    ? verdict
    : await visit.handle("PreResponseChunk", decide({ ...untouched(event.delta), text: shown }), event);
  await visit.conclude("response", handled);
  return decisionAnswer("PreResponseChunk", handled);
}

/** Nobody can redraft a chat message, and its text counts only once it is final. */
async function onOutbound(visit: Visit, event: EventNamed<"pre_gateway_text_send">): Promise<HookAnswer> {
  if (!event.finalize) return {};
  const isOnPlatform = (name: string): boolean => name.toLowerCase() === event.platform?.toLowerCase();
  const rules = rulesOn(visit.config, "outbound").filter(
    ({ platforms }) => platforms?.some(isOnPlatform) ?? true,
  );
  const verdict = await visit.handle(
    "pre_gateway_text_send",
    soften(await review(event.text, rules, visit.ports)),
    event,
  );
  visit.log("outbound", verdict);
  if (!isBlocked(verdict))
    return verdict.decision === "allow" ? {} : { action: "rewrite", text: verdict.text };
  const byHandler = findingsTo("block", verdict).find(({ isHandler, isFailure }) => isHandler && !isFailure);
  return { action: "block", text: byHandler ? byHandler.reason || undefined : denialReason(verdict) };
}
