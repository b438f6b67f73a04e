import { resolve } from "node:path";
import type { Command } from "commander";
import { connectedRoutes, disconnectProject } from "../../agents/claude/install/connection";
import { projectRootOf } from "../../agents/claude/install/projects";
import { claudeInstaller } from "../../agents/claude/installer";
import { AGENTS, INSTALLERS } from "../../agents/installers";
import { findConfigDir } from "../../runtime/config-dir";
import { disconnectAgents } from "../../runtime/install/lifecycle";
import { withInstallLock } from "../../runtime/install/lock";
import { agentOption } from "../agent-option";
import { print } from "../terminal";

export function disconnectCommand(program: Command): void {
  program
    .command("disconnect")
    .description("remove Copydesk from every agent; your rules stay")
    .addOption(agentOption("remove it from this agent alone").conflicts("project"))
    .option("--project", 'undo "connect --project" here, and nothing else')
    .action(async ({ agent, project }: { agent?: string; project?: boolean }) => {
      const configDir = findConfigDir();
      const chosen = AGENTS.filter(({ name }) => name === (agent ?? name)).map(({ installer }) => installer);
      const routes = project
        ? await withInstallLock(configDir, () =>
            disconnectProject(configDir, projectRootOf(resolve(), configDir)),
          )
        : await disconnectAgents(INSTALLERS, configDir, chosen);
      const [left] = chosen.includes(claudeInstaller) ? await connectedRoutes(configDir, resolve()) : [];
      if (routes.length > 0) print(`Removed the ${routes.join(" and the ")}. Your rules stay.`);
      else if (!left) print("Copydesk was not connected.");
      if (left)
        print(
          project
            ? `The ${left} is connected for all folders. "copydesk disconnect" removes it.`
            : `This project's own settings hold the bridge. "copydesk disconnect --project" removes it.`,
        );
    });
}
