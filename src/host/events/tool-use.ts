import { relative, resolve, sep } from "node:path";
import { commitMessagesIn } from "../../core/channels/commit-messages";
import {
  asCorrections,
  coversPath,
  type FileChange,
  fileChangeOf,
  onlyNew,
} from "../../core/channels/file-change";
import { invocationsIn } from "../../core/channels/shell";
import { denial } from "../../core/events/answers";
import type { EventNamed, HookAnswer } from "../../core/events/contracts";
import { review } from "../../core/review/review";
import { findingsTo, isBlocked, type Verdict } from "../../core/review/verdict";
import { denialReason } from "../../core/review/wording";
import { rulesOn } from "../../core/rules/config";
import type { Rule } from "../../core/rules/rule";
import { slice } from "../../core/text/range";
import { readIfText } from "../text-input";
import type { Visit } from "../visit";

const NOT_LAST = { isLast: false };
const PULL_REQUEST_TOOL = /^mcp__.*(?:create|update)_(?:pull|merge)_request$/;

/** Denies a call that would write text against the rules, or write a mask over the value that it hides. */
export async function onPreToolUse(
  visit: Visit,
  { tool_name, tool_input }: EventNamed<"PreToolUse">,
): Promise<HookAnswer> {
  const change = fileChangeOf(tool_name, tool_input);
  const line =
    tool_name === "Bash" && typeof tool_input.command === "string" ? tool_input.command : undefined;
  let reason: string | undefined;
  if (change) {
    reason = (await maskInFileChange(visit, change)) ?? (await judgeFile(visit, change));
  } else if (line !== undefined) {
    reason =
      (await maskInCommand(visit, line)) ??
      (await judgeMessages(visit, () => commitMessagesIn(line, (path) => readFileOf(visit, path))));
  } else if (PULL_REQUEST_TOOL.test(tool_name)) {
    const texts = [tool_input.title, tool_input.body, tool_input.description].filter(
      (text) => typeof text === "string",
    );
    reason = await judgeMessages(visit, () => Promise.resolve([texts.join("\n\n")]));
  }
  return reason ? denial("PreToolUse", reason) : {};
}

function readFileOf({ caller }: Visit, path: string): Promise<string | undefined> {
  return readIfText(resolve(caller.cwd, path));
}

async function judgeFile(visit: Visit, change: FileChange): Promise<string | undefined> {
  const path = relative(visit.loaded.root, resolve(visit.caller.cwd, change.path)).replaceAll(sep, "/");
  const rules = rulesOn(visit.config, "file").filter((rule) => coversPath(rule, path));
  if (rules.length === 0) return undefined;
  const before = (await readFileOf(visit, change.path)) ?? "";
  // A judge gives one verdict on a whole text, so it gets only the text that is written.
  const [judges, others] = [
    rules.filter(({ question }) => question),
    rules.filter(({ question }) => !question),
  ];
  const verdict = onlyNew(
    await review(before, others, visit.ports, NOT_LAST),
    await review(change.applyTo(before), others, visit.ports, NOT_LAST),
  );
  return refusals(visit, "file", [
    verdict,
    await review(change.written.join("\n\n"), judges, visit.ports, NOT_LAST),
  ]);
}

async function judgeMessages(visit: Visit, read: () => Promise<string[]>): Promise<string | undefined> {
  const rules = rulesOn(visit.config, "commit");
  if (rules.length === 0) return undefined;
  const verdicts: Verdict[] = [];
  for (const message of await read()) verdicts.push(await review(message, rules, visit.ports, NOT_LAST));
  return refusals(visit, "commit", verdicts);
}

async function refusals(
  visit: Visit,
  channel: "file" | "commit",
  verdicts: readonly Verdict[],
): Promise<string | undefined> {
  const corrections = verdicts.map(asCorrections);
  for (const verdict of corrections) await visit.conclude(channel, verdict);
  const denied = corrections.filter(({ decision }) => decision === "deny");
  if (denied.length === 0) return undefined;
  const advice = denied.some(isBlocked)
    ? []
    : [
        `This ${channel === "file" ? "text" : "message"} breaks the user's writing rules. Make these corrections, and try again.`,
      ];
  return [...advice, ...denied.map(denialReason)].join("\n");
}

/** The rules that hide values from the model, and whose masks are among the given texts. */
function rulesWithMaskIn({ config }: Visit, texts: readonly string[]): Rule[] {
  return rulesOn(config, "tool-output").filter(
    ({ mask, action }) => mask && action === "fix" && texts.some((text) => text.includes(mask)),
  );
}

async function hiddenValues(visit: Visit, text: string, rules: readonly Rule[]): Promise<string[]> {
  return findingsTo("fix", await review(text, rules, visit.ports, NOT_LAST)).map((finding) =>
    slice(text, finding),
  );
}

function maskRefusal(path: string, [rule]: readonly Rule[]): string {
  return (
    `${rule?.mask ?? ""} is Copydesk's mask, and ${path} holds a real value in its place, which this would destroy. ` +
    "Change only the lines without a mask, with the Edit tool, or ask the user to make the change."
  );
}

async function maskInFileChange(visit: Visit, change: FileChange): Promise<string | undefined> {
  const rules = rulesWithMaskIn(visit, [...change.sought, ...change.written]);
  const before = rules.length > 0 ? await readFileOf(visit, change.path) : undefined;
  if (before === undefined) return undefined;
  const hidden = await hiddenValues(visit, before, rules);
  const after = change.applyTo(before);
  const seeksMask =
    hidden.length > 0 &&
    rulesWithMaskIn(
      visit,
      change.sought.filter((text) => !before.includes(text)),
    ).length > 0;
  const count = (text: string, value: string): number => text.split(value).length;
  return seeksMask || hidden.some((value) => count(after, value) < count(before, value))
    ? maskRefusal(change.path, rules)
    : undefined;
}

async function maskInCommand(visit: Visit, line: string): Promise<string | undefined> {
  const rules = rulesWithMaskIn(visit, [line]);
  if (rules.length === 0) return undefined;
  const targets = invocationsIn(line).flatMap(({ words, overwrites }) => {
    const editsInPlace = /\b(?:sed|perl)\b.* -\w*i|\btee\b(?!.* -a\b)/.test(words.join(" "));
    return editsInPlace ? [...overwrites, ...words] : overwrites;
  });
  for (const path of targets) {
    if ((await hiddenValues(visit, (await readFileOf(visit, path)) ?? "", rules)).length > 0)
      return maskRefusal(path, rules);
  }
  return undefined;
}
