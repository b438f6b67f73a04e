import { relative, resolve } from "pathe";
import type { Channel } from "../channels";
import { rulesOn } from "../config";
import { applyChange, coversPath, onlyNew, writtenTexts } from "../review/file-change";
import { cellBefore } from "../review/notebook";
import { reviewOn } from "../review/review";
import type { Verdict } from "../review/verdict";
import { commitMessagesIn } from "../shell/commit-messages";
import { invocationsOf } from "../shell/invocations";
import type { EventContext } from "./context";
import type { AgentEvent } from "./event";
import { maskedWriteReason } from "./masked-writes";
import type { Outcome } from "./outcome";
import type { FileChange } from "./tool";
import { onMessageCall } from "./tool-message";
import { outcomeOfWriting } from "./written-text";

/** Denies a call that would write text against the rules, or write a mask over the value that it hides. */
export async function onToolCall({ call }: AgentEvent<"tool-call">, context: EventContext): Promise<Outcome> {
  const reason = await maskedWriteReason(call, context);
  if (reason) return { denial: { reason } };
  switch (call.kind) {
    case "write":
      return reviewFileChange(call, context);
    case "shell": {
      if (rulesOn(context.config, "commit").length === 0) return {};
      const messages = await commitMessagesIn(
        invocationsOf(call, context.deadline),
        context.places,
        context.readFile,
      );
      return reviewMessages("commit", messages, context);
    }
    case "message":
      return call.channel === "response"
        ? onMessageCall(call.texts, context)
        : reviewMessages("commit", [call.texts.join("\n\n")], context);
    default:
      return {};
  }
}

async function reviewFileChange(change: FileChange, context: EventContext): Promise<Outcome> {
  const path = relative(context.root, resolve(context.places.cwd, change.path));
  const onFiles = rulesOn(context.config, "file");
  if (onFiles.length === 0 || (!change.cell && !onFiles.some((rule) => coversPath(rule, path)))) return {};
  const file = (await context.readFile(change.path)) ?? "";
  const cell = change.cell && cellBefore(change.cell, file);
  // A notebook's prose counts as a Markdown file of the same name.
  const names = cell?.isProse ? [path, path.replace(/\.\w+$/, ".md")] : [path];
  const rules = onFiles.filter((rule) => names.some((name) => coversPath(rule, name)));
  const judges = rules.filter(({ kind }) => kind === "judge");
  const others = rules.filter(({ kind }) => kind !== "judge");

  const before = cell?.source ?? file;
  const ofFile = onlyNew(
    await reviewOn("file", before, others, context),
    await reviewOn("file", applyChange(change, before), others, context),
  );
  // A judge gives one verdict on a whole text, so it gets only the text that is written.
  const ofNewText = await reviewOn("file", writtenTexts(change).join("\n\n"), judges, context);
  return outcomeOfWriting("file", [ofFile, ofNewText], context);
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
