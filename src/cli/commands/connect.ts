import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { routeStatus } from "../../agents/claude/doctor/obstacles";
import { projectBridge, userBridge } from "../../agents/claude/install/bridge-places";
import { connect } from "../../agents/claude/install/connection";
import { modFolder } from "../../agents/claude/install/mod-folder";
import { connectedProjects, projectRootOf } from "../../agents/claude/install/projects";
import { findHermesHome, pluginFolder } from "../../agents/hermes/home";
import { connectHermes } from "../../agents/hermes/installer";
import { findConfigDir } from "../../runtime/config-dir";
import { RuleStore } from "../../runtime/rules/rule-store";
import { print } from "../terminal";

interface Options {
  readonly bridge?: boolean;
  readonly project?: boolean;
  readonly hermes?: boolean;
}

export function connectCommand(program: Command): void {
  program
    .command("connect")
    .description("make Claude Code follow your rules")
    .option("--bridge", "use hooks in settings.json, for clients that cannot load the mod")
    .option("--project", "connect this project alone")
    .addOption(
      new Option("--hermes", "install the Hermes plugin, and not a route into Claude Code").conflicts([
        "bridge",
        "project",
      ]),
    )
    .action(async ({ bridge, project, hermes }: Options) => {
      const configDir = findConfigDir();
      const root = project ? projectRootOf(resolve(), configDir) : undefined;
      await (hermes ? toHermes : bridge ? throughBridge : throughMod)(configDir, root);
      const { obstacle } = await routeStatus(configDir, resolve());
      if (obstacle) print(obstacle);
      const { files } = await new RuleStore(configDir).load(".");
      if (files.length === 0) print('There is no rule file yet. "copydesk init" writes one.');
    });
}

async function toHermes(configDir: string): Promise<void> {
  await connectHermes(configDir, findHermesHome());
  print(`Installed the Hermes plugin in ${pluginFolder(findHermesHome())}. Restart Hermes to load it.`);
}

async function throughBridge(configDir: string, root?: string): Promise<void> {
  await connect(configDir, "bridge", root);
  print(
    `Connected through hooks in ${(root ? projectBridge(configDir, root) : userBridge(configDir)).path}.`,
  );
  print("Fixes reach the screen only, and a redraft is visible. The transcript keeps the original.");
}

async function throughMod(configDir: string, root?: string): Promise<void> {
  await connect(configDir, "mod", root);
  const { mod: roots } = await connectedProjects(configDir);
  print(`Connected through the mod in ${modFolder(configDir)}, for ${roots.join(", ") || "all folders"}.`);
  print(
    "In new sessions of Claude Code 2.1.287 or later, rules reach the screen, the transcript and the model.",
  );
}
