import { relative, resolve } from "pathe";
import type { Channel } from "../channels";
import { rulesOn } from "../config";
import { applyChange, coversPath, onlyNew, reviewFile, writtenTexts } from "../review/file-change";
import { cellBefore } from "../review/notebook";
import { reviewOn } from "../review/review";
import type { Verdict } from "../review/verdict";
import type { Rule } from "../rule";
import { commitMessagesIn } from "../shell/commit-messages";
import { fileWritesOf } from "../shell/file-writes";
import { invocationsOf } from "../shell/invocations";
import type { EventContext } from "./context";
import type { AgentEvent } from "./event";
import { maskedWriteReason } from "./masked-writes";
import { mergeOutcomes, type Outcome } from "./outcome";
import type { FileChange, ToolCall } from "./tool";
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
  for (const { path, how, content } of invocations.flatMap((each) => fileWritesOf(each, places)))
    if (content !== undefined)
      verdicts.push(...(await reviewFileChange({ path, content }, context, how === "append")));
  const ofFiles = await outcomeOfWriting("file", verdicts, context);
  if (ofFiles.denial ?? ofFiles.pendingCall ?? rulesOn(config, "commit").length === 0) return ofFiles;
  const ofMessages = await reviewMessages(
    "commit",
    await commitMessagesIn(invocations, places, readFile),
    context,
  );
  return ofMessages.pendingCall ? ofMessages : mergeOutcomes(ofFiles, ofMessages);
}

async function reviewFileChange(
  change: FileChange,
  context: EventContext,
  appends = false,
): Promise<Verdict[]> {
  const path = relative(context.root, resolve(context.places.cwd, change.path));
  const onFiles = rulesOn(context.config, "file");
  if (onFiles.length === 0 || (!change.cell && !onFiles.some((rule) => coversPath(rule, path)))) return [];
  const file = (await context.readFile(change.path)) ?? "";
  const cell = change.cell && cellBefore(change.cell, file);
  // A notebook's prose counts as a Markdown file of the same name.
  const names = cell?.isProse ? [path, path.replace(/\.\w+$/, ".md")] : [path];
  const rules = onFiles.filter((rule) => names.some((name) => coversPath(rule, name)));
  const judges = rules.filter(({ kind }) => kind === "judge");
  const others = rules.filter(({ kind }) => kind !== "judge");
  const run = (text: string, some: readonly Rule[]): Promise<Verdict> =>
    reviewOn("file", text, some, context);

  const before = cell?.source ?? file;
  const after = (appends ? before : "") + applyChange(change, before);
  const ofFile = onlyNew(
    await reviewFile(before, path, others, run),
    await reviewFile(after, path, others, run),
  );
  // A judge gives one verdict on a whole text, so it gets only the text that is written.
  return [ofFile, await reviewFile(writtenTexts(change).join("\n\n"), path, judges, run)];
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
