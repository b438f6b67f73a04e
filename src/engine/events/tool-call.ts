import { relative, resolve, sep } from "node:path";
import { denial } from "../../agents/hook-json/answers";
import type { EventNamed, HookAnswer } from "../../agents/hook-json/events";
import { rulesOn } from "../../config/resolve";
import type { Visit } from "../../runtime/visit";
import { asCorrections, coversPath, type FileChange, fileChangeOf, onlyNew } from "../review/file-change";
import { review } from "../review/review";
import { isBlocked, type Verdict } from "../review/verdict";
import { denialReason } from "../review/wording";
import { commitMessagesIn } from "../shell/commit-messages";
import { maskInCommand, maskInFileChange } from "./masked-writes";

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
      (await judgeMessages(visit, () => commitMessagesIn(line, (path) => visit.readFile(path))));
  } else if (PULL_REQUEST_TOOL.test(tool_name)) {
    const texts = [tool_input.title, tool_input.body, tool_input.description].filter(
      (text) => typeof text === "string",
    );
    reason = await judgeMessages(visit, () => Promise.resolve([texts.join("\n\n")]));
  }
  return reason ? denial("PreToolUse", reason) : {};
}

async function judgeFile(visit: Visit, change: FileChange): Promise<string | undefined> {
  const path = relative(visit.loaded.root, resolve(visit.caller.cwd, change.path)).replaceAll(sep, "/");
  const rules = rulesOn(visit.config, "file").filter((rule) => coversPath(rule, path));
  if (rules.length === 0) return undefined;
  const before = (await visit.readFile(change.path)) ?? "";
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
