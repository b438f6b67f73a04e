import { mkdir } from "node:fs/promises";
import writeFileAtomic from "write-file-atomic";
import { NO_PROPOSAL } from "../../config/import/instructions/instruction";
import { setJsonValue } from "../../config/jsonc/edit";
import { canEdit } from "../../config/listing";
import { rulesOn } from "../../engine/config";
import { isJsonObject } from "../../engine/json";
import { InputError } from "../../engine/limits";
import type { Rule } from "../../engine/rule";
import { Checker } from "../../runtime/checker";
import { readRuleFileText } from "../../runtime/instructions/listing";
import { updateRuleFile } from "../../runtime/instructions/save";
import { userRuleFile } from "../../runtime/protocol/places";
import { RuleStore } from "../../runtime/rules/rule-store";

// The walkthrough's work on rules.

const SAMPLE_RULE = {
  id: "sample-rule",
  check: "words",
  words: { utilize: "use" },
  examples: [{ input: "We utilize a cache.", output: "We use a cache." }],
};
const PROMPT_BOX_FEATURES = ["tokens", "spelling", "history", "complete"] as const;
/** A sample goes on a command line, in double quotes, in any shell. */
const PLAIN_SENTENCE = /^[\w ,.—\p{Extended_Pictographic}-]{1,80}$/u;

/** A sentence that one of the user's rules is known to change. */
export interface Demonstration {
  readonly rule: string;
  readonly before: string;
  readonly after: string;
}

/** Only a fix of a reply is shown. A gate would need Claude to try the very thing that the user forbids. */
export async function findDemonstration(
  configDir: string,
  folder: string,
): Promise<Demonstration | undefined> {
  const loaded = await new RuleStore(configDir).load(folder);
  const checker = new Checker({}, undefined, folder);
  for (const rule of rulesOn(loaded.config, "response").filter(fixesAnyReply)) {
    for (const before of samplesFor(rule)) {
      const { decision, text: after } = await checker.tryExample({ input: before }, rule, loaded);
      if (decision === "modify") return { rule: rule.id, before, after };
    }
  }
  return undefined;
}

function fixesAnyReply({ kind, action, when, on }: Rule): boolean {
  return kind === "finder" && action === "fix" && !when && !on.includes("prompt");
}

function samplesFor({ examples = [], keys: { words } }: Rule): string[] {
  const terms = isJsonObject(words) ? Object.keys(words).slice(0, 3) : [];
  const samples = [
    ...examples.map(({ input }) => input),
    ...terms.map((term) => `Some people write ${term} a lot.`),
  ];
  return samples.filter((sample) => PLAIN_SENTENCE.test(sample));
}

export async function addSampleRule(configDir: string): Promise<void> {
  await updateRuleFile(userRuleFile(configDir), { ...NO_PROPOSAL, rules: [SAMPLE_RULE] }, { switchOn: true });
}

/** Says whether the help is then on in the folder, since a project's rule file has the last word. */
export async function turnOnPromptBoxHelp(configDir: string, folder: string): Promise<boolean> {
  const path = userRuleFile(configDir);
  let text = await readRuleFileText(path);
  if (!canEdit(text, "assist"))
    throw new InputError(`${path} is not a valid rule file, and was left as it is.`);
  for (const feature of PROMPT_BOX_FEATURES) text = setJsonValue(text, ["assist", feature], true);
  await mkdir(configDir, { recursive: true });
  await writeFileAtomic(path, text);
  const { assist } = (await new RuleStore(configDir).load(folder)).config;
  return PROMPT_BOX_FEATURES.every((feature) => assist[feature]);
}
