import { basename, dirname, join } from "node:path";
import { setJsonValue } from "../core/jsonc-edit";
import { InputError, LIMITS, tooLarge } from "../core/limits";
import { previewNudge } from "../core/nudges/preview";
import type { ReviewPorts } from "../core/ports";
import { toReport } from "../core/review/report";
import { review } from "../core/review/review";
import { type Config, resolveConfig } from "../core/rules/config";
import { nudgeJsonSchemas, ruleJsonSchemas } from "../core/rules/json-schema";
import { canList, listEntries } from "../core/rules/listing";
import { parseRuleFile, type RuleFile } from "../core/rules/rule-file";
import { type Edit, editBetween } from "../core/text/edit";
import { comparable, LOCAL_RULE_FILE, RULE_FILE, userRuleFile } from "../protocol/places";
import type { Preview, RuleChange, RuleFileView } from "../protocol/rule-editor";
import { deadline } from "./deadline";
import { readTextFile } from "./text-input";

/** An open file may be anybody's, so a preview runs no handler and asks no judge. */
const PREVIEW_PORTS: ReviewPorts = {
  deadline,
  now: () => new Date(),
  askModel: () => Promise.reject(new Error("a preview asks no model")),
};

/** A rule file as an editor holds it, saved or not. */
export interface OpenRuleFile {
  readonly configDir: string;
  readonly path: string;
  readonly text: string;
}

export async function viewRuleFile(open: OpenRuleFile): Promise<RuleFileView> {
  const { file, config } = await resolve(open);
  const problems = config.problems.filter((problem) => problem.file === open.path);
  const lists = {
    rules: { entries: listEntries(open.text, "rules", problems), schemas: ruleJsonSchemas() },
    nudges: { entries: listEntries(open.text, "nudges", problems), schemas: nudgeJsonSchemas() },
  };
  const ofEntries = new Set(
    Object.values(lists).flatMap(({ entries }) => entries.flatMap((entry) => entry.problems)),
  );
  return {
    parses: file.parses,
    packs: file.packs,
    lists,
    problems: problems.filter((problem) => !file.parses || !ofEntries.has(problem)),
  };
}

/** Runs the file's rules on a sample, as they would be after `change`. */
export async function previewRules(
  open: OpenRuleFile,
  sample: string,
  change?: RuleChange,
): Promise<Preview> {
  const text = change ? changedText(open, change) : open.text;
  const { config } = await resolve({ ...open, text });
  const problems = config.problems.filter((problem) => problem.file === open.path);
  const edited =
    change && listEntries(text, change.list, problems).findLast(({ index }) => index <= change.index);
  const nudge =
    change?.list === "nudges" ? config.nudges.find(({ id }) => id === change.value?.id) : undefined;
  const rules = config.rules.filter(({ question }) => !question);
  const report = toReport(await review(sample, rules, PREVIEW_PORTS));
  return { sample, report, nudge: nudge && previewNudge(nudge), problems: edited?.problems ?? [] };
}

export function editForChange(open: OpenRuleFile, change: RuleChange): Edit {
  return editBetween(open.text, changedText(open, change));
}

function changedText({ text }: OpenRuleFile, { list, index, value }: RuleChange): string {
  if (!canList(text, list)) throw new InputError("Mend the file as text before you edit it here.");
  return setJsonValue(text, [list, index], value);
}

/** Resolves the file on top of the layers beneath it, whose rules it may change. */
async function resolve({ configDir, path, text }: OpenRuleFile): Promise<{ file: RuleFile; config: Config }> {
  if (text.length > LIMITS.ruleFile) throw tooLarge(path, LIMITS.ruleFile);
  const beneath = [
    userRuleFile(configDir),
    basename(path) === LOCAL_RULE_FILE ? join(dirname(path), RULE_FILE) : [],
  ]
    .flat()
    .filter((each) => comparable(each) !== comparable(path))
    .map(async (each) => parseRuleFile(each, await readTextFile(each, LIMITS.ruleFile).catch(() => "")));
  const file = parseRuleFile(path, text);
  return { file, config: resolveConfig([...(await Promise.all(beneath)), file]) };
}
