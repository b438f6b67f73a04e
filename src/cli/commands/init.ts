import { resolve } from "node:path";
import type { Command } from "commander";
import { findConfigDir } from "../../runtime/config-dir";
import { ensureRuleFile } from "../../runtime/rules/starter-file";
import { print } from "../terminal";

export function initCommand(program: Command): void {
  program
    .command("init")
    .description("write a starter rule file")
    .option("--project", "write it in this folder's .claude, and not for all your projects")
    .action(async ({ project }: { project?: boolean }) => {
      const path = resolve(project ? ".claude" : findConfigDir(), "copydesk.json");
      const isNew = await ensureRuleFile(path, project ? "project" : "user");
      print(isNew ? `Wrote ${path}.` : `${path} already exists, and was left as it is.`);
    });
}
