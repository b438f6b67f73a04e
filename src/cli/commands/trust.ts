import type { Command } from "commander";
import { formatProblem } from "../../config/problem";
import { describeForTrust } from "../../config/trust";
import { InputError } from "../../engine/limits";
import { findConfigDir } from "../../runtime/config-dir";
import { projectRulesOf, RuleStore } from "../../runtime/rules/rule-store";
import { recordTrust } from "../../runtime/rules/trust";
import { print } from "../terminal";

export function trustCommand(program: Command): void {
  program.command("trust").description("let this project's rule files apply in full").action(trust);
}

async function trust(): Promise<void> {
  const configDir = findConfigDir();
  const loaded = await new RuleStore(configDir).load(".");
  const rules = projectRulesOf(loaded);
  if (!rules) throw new InputError("There is no .claude/copydesk.json here or in a folder above.");
  const { project, privileged } = rules;
  const unread = loaded.files.filter(({ parses }) => !parses).flatMap(({ problems }) => problems);
  if (unread.length > 0)
    throw new InputError(`Nothing was trusted.\n${unread.map(formatProblem).join("\n")}`);
  await recordTrust(configDir, rules);
  if (privileged.length === 0)
    return print(`Nothing in ${project.root} needs trust. Its rules already apply.`);

  print(`Trusted in ${project.root}, until they change:`);
  for (const { label, runs } of privileged.map(describeForTrust))
    print(runs ? `  ${label}\n${runs.replace(/^/gm, "    ")}` : `  ${label}`);
}
