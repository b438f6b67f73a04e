import { type Config, rulesOn } from "../config";
import { applyChange, writtenTexts } from "../review/file-change";
import { cellBefore } from "../review/notebook";
import { reviewOn } from "../review/review";
import { findingsTo } from "../review/verdict";
import type { Rule } from "../rule";
import { invocationsOf } from "../shell/invocations";
import { pathOfWord } from "../shell/paths";
import { slice } from "../text/range";
import type { EventContext } from "./context";
import type { FileChange, ToolCall } from "./tool";

// A model that has read only a mask could write it over the real value.

/** Programs that replace the files among their arguments. */
const REWRITES_FILES =
  /\b(?:sed|perl)\b.* -\w*i|^(?:tee|tee-object|set-content|sc|out-file)\b(?!.* -a(?:ppend)?\b)/i;

/** The reason to refuse a call that would do so. */
export async function maskedWriteReason(call: ToolCall, context: EventContext): Promise<string | undefined> {
  if (call.kind === "write") return maskInFileChange(call, context);
  return call.kind === "shell" ? maskInCommand(call, context) : undefined;
}

/** The rules that hide values from the model behind a fixed text. */
export function maskingRules(config: Config): (Rule & { readonly mask: string })[] {
  return rulesOn(config, "tool-output").filter(
    (rule): rule is Rule & { mask: string } => Boolean(rule.mask) && rule.action === "fix",
  );
}

function rulesWithMaskIn(texts: readonly string[], { config }: EventContext): Rule[] {
  return maskingRules(config).filter(({ mask }) => texts.some((text) => text.includes(mask)));
}

async function hiddenValues(text: string, rules: readonly Rule[], context: EventContext): Promise<string[]> {
  const verdict = await reviewOn("tool-output", text, rules, context);
  return findingsTo("fix", verdict).map((finding) => slice(text, finding));
}

function maskRefusal(
  path: string,
  [rule]: readonly Rule[],
  { capabilities: { tools } }: EventContext,
): string {
  return (
    `${rule?.mask ?? ""} is Copydesk's mask, and ${path} holds a real value in its place, which this would destroy. ` +
    `Change only the lines without a mask${tools.edit ? `, with the ${tools.edit} tool` : ""}, or ask the user to make the change.`
  );
}

async function maskInFileChange(change: FileChange, context: EventContext): Promise<string | undefined> {
  const sought = change.edits?.map(({ find }) => find) ?? [];
  const rules = rulesWithMaskIn([...sought, ...writtenTexts(change)], context);
  const file = rules.length > 0 ? await context.readFile(change.path) : undefined;
  if (file === undefined) return undefined;
  const before = change.cell ? cellBefore(change.cell, file).source : file;

  const hidden = await hiddenValues(before, rules, context);
  const after = applyChange(change, before);
  const notFound = sought.filter((text) => !before.includes(text));
  const seeksMask = hidden.length > 0 && rulesWithMaskIn(notFound, context).length > 0;
  const count = (text: string, value: string): number => text.split(value).length;
  const losesValue = hidden.some((value) => count(after, value) < count(before, value));
  return seeksMask || losesValue ? maskRefusal(change.path, rules, context) : undefined;
}

async function maskInCommand(call: ToolCall, context: EventContext): Promise<string | undefined> {
  const rules = rulesWithMaskIn([call.subject], context);
  if (rules.length === 0) return undefined;
  for (const invocation of invocationsOf(call, context.deadline)) {
    const { words, overwrites } = invocation;
    const rewritesOperands = REWRITES_FILES.test(words.join(" "));
    for (const word of rewritesOperands ? [...overwrites, ...words] : overwrites) {
      const path = pathOfWord(word, invocation, context.places);
      const hidden = await hiddenValues((path && (await context.readFile(path))) ?? "", rules, context);
      if (hidden.length > 0) return maskRefusal(word, rules, context);
    }
  }
  return undefined;
}
