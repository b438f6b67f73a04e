import type { Instruction, Proposal } from "../../config/import/instructions/instruction";
import { packOf } from "../../config/import/rule-file-update";
import { packDescription } from "../../config/packs";
import { nudgeSentence, ruleSentence } from "../../config/sentences";
import { codeSpan } from "../../config/sentences/phrases";
import type { Conditions } from "../../engine/conditions/conditions";
import type { JsonObject } from "../../engine/json";
import type { Example } from "../../engine/review/examples";
import { listOf } from "../../engine/shell/match";
import { counted } from "../../engine/text/counted";

export const JUDGE_COST =
  "Judges share one call of a small model for each reply: up to 7,000 tokens beside the reply itself, and a few seconds.";

/** What a proposal does, as one sentence for each pack and entry, without a full stop. */
export function describeProposal({ use, rules, nudges }: Proposal): string[] {
  return [
    ...use.map((pack) => `${packDescription(pack).replace(/\.$/, "")} (the pack ${pack})`),
    ...rules.filter((rule) => !packOf(rule)).map(describeRule),
    ...nudges.filter((nudge) => !packOf(nudge)).map(describeNudge),
  ];
}

// A regular expression or a long list tells a reader less than the example that the entry stops.

const LONGEST_SENTENCE = 120;

function stoppedExample({
  examples,
}: JsonObject): (Example & { branch?: string; read?: string }) | undefined {
  return (examples as Example[] | undefined)?.find(({ decision }) => decision !== "allow");
}

function describeRule(rule: JsonObject): string {
  if (rule.check === "secrets" && rule.paths)
    return "Stops keys and passwords in commit messages, and in files other than `.env`";
  const { input, file } = stoppedExample(rule) ?? {};
  if (rule.check !== "regex" || rule.replace !== undefined || input === undefined) return ruleSentence(rule);
  const [shown, channels] = [codeSpan(input.replace(/\n+/g, " ⏎ ")), listOf(rule.on as string[] | undefined)];
  if (file)
    return `Stops Claude from writing ${rule.scope === "comments" ? "comments" : "code"} such as ${shown}`;
  return `${channels.includes("commit") ? "Stops commit messages" : "Sends back replies"} such as ${shown}`;
}

function describeNudge(nudge: JsonObject): string {
  const { not, ...when } = (nudge.when ?? {}) as Conditions;
  if (not?.asked) return `${describeNudge({ ...nudge, when })}, unless your prompt asks for it`;
  if (when.writes && not?.runs) return `${describeNudge({ ...nudge, when })}, apart from deleting them`;
  // A branch can be named in several ways, which the example stands for.
  const namesBranch = listOf(when.with).some((argument) => argument.includes("refs/heads"));
  const { input, read, branch } = stoppedExample(nudge) ?? {};
  const sentence = nudgeSentence(nudge);
  const isObscure =
    namesBranch ||
    (when.matches ?? not?.matches) !== undefined ||
    (!not && sentence.length > LONGEST_SENTENCE);
  const call = read
    ? `reading files such as ${codeSpan(read)}`
    : input && `commands such as ${codeSpan(input)}`;
  if (!isObscure || !call) return sentence;
  return `${nudge.decision === "ask" ? "Asks before" : "Stops"} ${call}${branch ? ` on the branch ${codeSpan(branch)}` : ""}`;
}

/** "Your CLAUDE.md has 31 instructions. Copydesk can enforce 19." `names` are those of the files. */
export function headline(names: readonly string[], instructions: readonly Instruction[]): string {
  const all = instructions.filter(({ status }) => status !== "description");
  const enforceable = all.filter(({ status }) => status === "enforceable").length;
  const [name, other] = new Set(names);
  const subject = other ? `Your ${names.length} instruction files have` : `Your ${name ?? "file"} has`;
  return `${subject} ${counted(all.length, "instruction")}. Copydesk can enforce ${enforceable || "none"}.`;
}
