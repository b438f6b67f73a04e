import { type Channel, CHANNEL_BEHAVIOUR } from "../channels";
import { type Config, handlersOf } from "../config";
import type { ReviewContext } from "../review/context";
import { reviewOn } from "../review/review";
import { failureOf, type Verdict, withFinding } from "../review/verdict";
import type { Rule } from "../rule";
import { type HandlerInput, handlerName, type RunHandler, type TextHandlerEvent } from "./handler";

/** What running handlers takes. */
export interface HandlerContext {
  readonly config: Config;
  readonly runHandler: RunHandler;
}

/** Runs an event's handlers in order, each on the text as the one before left it, until one denies. */
export async function applyHandlers(
  event: TextHandlerEvent,
  start: Verdict,
  input: Omit<HandlerInput, "text">,
  { config, runHandler }: HandlerContext,
): Promise<Verdict> {
  let verdict = start;
  for (const handler of handlersOf(config, event)) {
    if (verdict.decision === "deny" || verdict.pendingCall) break;
    const { failure, denial, text } = await runHandler(handler, { ...input, text: verdict.text });
    const common = { rule: handlerName(handler), start: 0, end: 0, isHandler: true };

    if (failure !== undefined) {
      const finding = failureOf({ id: common.rule, onError: handler.onError }, failure);
      verdict = withFinding(verdict, { ...finding, ...common });
    } else if (denial !== undefined) {
      // Only a whole reply can be drafted again.
      const action = event === "PreResponse" ? handler.onDeny : "block";
      verdict = withFinding(verdict, { ...common, action, message: "It denied the text.", reason: denial });
    } else if (text !== undefined) {
      if (text !== verdict.text)
        verdict = withFinding(verdict, { ...common, action: "fix", message: "It changed the text." }, text);
      // This event's contract lets the first rewrite win.
      if (event === "pre_gateway_text_send") break;
    }
  }
  return verdict;
}

/** The verdict that a whole text gets on a channel: from the given rules, and then from the channel's handlers. */
export async function checkText(
  channel: Channel,
  text: string,
  rules: readonly Rule[],
  context: ReviewContext & HandlerContext,
): Promise<Verdict> {
  const verdict = await reviewOn(channel, text, rules, context);
  const { handlers } = CHANNEL_BEHAVIOUR[channel];
  return handlers ? applyHandlers(handlers, verdict, {}, context) : verdict;
}
