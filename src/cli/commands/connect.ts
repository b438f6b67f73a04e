import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { projectRootOf } from "../../agents/claude/install/projects";
import { claudeInstaller } from "../../agents/claude/installer";
import { hermesInstaller } from "../../agents/hermes/installer";
import { findConfigDir } from "../../runtime/config-dir";
import { connectAgent } from "../../runtime/install/lifecycle";
import { COMMAND_OWNER } from "../../runtime/install/owners";
import { connectOutcome } from "../connect-outcome";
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
    .option("--bridge", "use hooks in settings.json in place of the mod, for an older Claude Code")
    .option("--project", "connect this project alone")
    .addOption(
      new Option("--hermes", "install the Hermes plugin, and not a route into Claude Code").conflicts([
        "bridge",
        "project",
      ]),
    )
    .action(async ({ bridge, project, hermes }: Options) => {
      const configDir = findConfigDir();
      const projectRoot = project ? projectRootOf(resolve(), configDir) : undefined;
      const installer = hermes ? hermesInstaller : claudeInstaller;
      const lines = await connectAgent(installer, configDir, COMMAND_OWNER, {
        route: bridge ? "bridge" : undefined,
        projectRoot,
      });
      print(lines.join("\n"));
      if (!hermes) print((await connectOutcome(configDir, resolve())).join("\n"));
    });
}
