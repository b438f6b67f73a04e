import type { Channel } from "../channels";
import { rulesOn } from "../config";
import { changesOfCommand, reviewFileChange } from "../review/call-texts";
import { reviewOn } from "../review/review";
import type { Verdict } from "../review/verdict";
import { commitMessagesIn } from "../shell/commit-messages";
import { invocationsOf } from "../shell/invocations";
import type { EventContext } from "./context";
import type { AgentEvent } from "./event";
import { maskedWriteReason } from "./masked-writes";
import { mergeOutcomes, type Outcome } from "./outcome";
import type { ToolCall } from "./tool";
import { onMessageCall } from "./tool-message";
import { outcomeOfWriting } from "./written-text";

/** Denies a call that would write text against the rules, or write a mask over the value that it hides. */
export async function onToolCall({ call }: AgentEvent<"tool-call">, context: EventContext): Promise<Outcome> {
  const reason = await maskedWriteReason(call, context);
  if (reason) return { denial: { reason } };
  switch (call.kind) {
    case "write":
      return outcomeOfWriting("file", await reviewFileChange(call, context), context);
    case "shell":
      return onCommand(call, context);
    case "message":
      return call.channel === "response"
        ? onMessageCall(call.texts, context)
        : reviewMessages("commit", [call.texts.join("\n\n")], context);
    default:
      return {};
  }
}

/** A command can write files, through a heredoc or a redirect, and commit messages. */
async function onCommand(call: ToolCall, context: EventContext): Promise<Outcome> {
  const { config, places, readFile, deadline } = context;
  if (rulesOn(config, "file", "commit").length === 0) return {};
  const invocations = invocationsOf(call, deadline);
  const verdicts: Verdict[] = [];
  for (const change of changesOfCommand(invocations, places))
    verdicts.push(...(await reviewFileChange(change, context)));
  const ofFiles = await outcomeOfWriting("file", verdicts, context);
  if (ofFiles.denial ?? ofFiles.pendingCall ?? rulesOn(config, "commit").length === 0) return ofFiles;
  const ofMessages = await reviewMessages(
    "commit",
    await commitMessagesIn(invocations, places, readFile),
    context,
  );
  return ofMessages.pendingCall ? ofMessages : mergeOutcomes(ofFiles, ofMessages);
}

async function reviewMessages(
  channel: Channel,
  messages: readonly string[],
  context: EventContext,
): Promise<Outcome> {
  const rules = rulesOn(context.config, channel);
  const verdicts: Verdict[] = [];
  for (const message of messages) verdicts.push(await reviewOn(channel, message, rules, context));
  return outcomeOfWriting(channel, verdicts, context);
}
