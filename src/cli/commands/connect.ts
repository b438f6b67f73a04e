import { type Command, Option } from "commander";
import { findConfigDir } from "../../claude/config-dir";
import { connect } from "../../claude/connection";
import { modFolder } from "../../claude/mod-folder";
import { settingsPath } from "../../claude/settings-file";
import { findHermesHome, pluginFolder } from "../../host/hermes/home";
import { connectHermes } from "../../host/hermes/plugin";
import { RuleStore } from "../../host/rule-store";
import { print } from "../terminal";

export function connectCommand(program: Command): void {
  program
    .command("connect")
    .description("make Claude Code follow your rules")
    .option("--bridge", "use hooks in settings.json, for clients that cannot load the mod")
    .addOption(
      new Option("--hermes", "install the Hermes plugin, and not a route into Claude Code").conflicts(
        "bridge",
      ),
    )
    .action(async ({ bridge, hermes }: { bridge?: boolean; hermes?: boolean }) => {
      const configDir = findConfigDir();
      await (hermes
        ? connectHermes(configDir, findHermesHome())
        : connect(configDir, bridge ? "bridge" : "mod"));
      if (hermes) {
        print(`Installed the Hermes plugin in ${pluginFolder(findHermesHome())}. Restart Hermes to load it.`);
      } else if (bridge) {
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
