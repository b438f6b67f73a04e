import type { Command } from "commander";
import { findConfigDir } from "../../claude/config-dir";
import { connect } from "../../claude/connection";
import { modFolder } from "../../claude/mod-folder";
import { settingsPath } from "../../claude/settings-file";
import { RuleStore } from "../../host/rule-store";
import { print } from "../terminal";

export function connectCommand(program: Command): void {
  program
    .command("connect")
    .description("make Claude Code follow your rules")
    .option("--bridge", "use hooks in settings.json, for clients that cannot load the mod")
    .action(async ({ bridge }: { bridge?: boolean }) => {
      const configDir = findConfigDir();
      await connect(configDir, bridge ? "bridge" : "mod");
      if (bridge) {
        print(`Connected through hooks in ${settingsPath(configDir)}.`);
        print("Fixes reach the screen only, and a redraft is visible. The transcript keeps the original.");
      } else {
        print(`Connected through the mod in ${modFolder(configDir)}.`);
        print(
          "In new sessions of Claude Code 2.1.287 or later, rules reach the screen, the transcript and the model.",
        );
      }
      const { files } = await new RuleStore(configDir).load(".");
      if (files.length === 0) print('There is no rule file yet. "copydesk init" writes one.');
    });
}
