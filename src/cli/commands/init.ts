import type { Command } from "commander";
import { resolve } from "pathe";
import { findConfigDir } from "../../runtime/config-dir";
import { ensureRuleFile } from "../../runtime/rules/starter-file";
import { offerRules } from "../import/offer";
import { print } from "../terminal";

export function initCommand(program: Command): void {
  program
    .command("init")
    .description("write a starter rule file, and offer to enforce your CLAUDE.md")
    .option("--project", "write it in this folder's .claude, and not for all your projects")
    .option("-y, --yes", "turn on all that is offered, without asking")
    .action(async ({ project, yes }: { project?: boolean; yes?: boolean }) => {
      const configDir = findConfigDir();
      const ruleFile = resolve(project ? ".claude" : configDir, "copydesk.json");
      const isNew = await ensureRuleFile(ruleFile, project ? "project" : "user");
      print(isNew ? `Wrote ${ruleFile}.` : `${ruleFile} already exists, and was left as it is.`);
      await offerRules({ configDir, ruleFile, yes });
    });
}
