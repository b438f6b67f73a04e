import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { projectRootOf } from "../../agents/claude/install/projects";
import { claudeInstaller } from "../../agents/claude/installer";
import { AGENTS, findAgents } from "../../agents/installers";
import { InputError } from "../../engine/limits";
import { findConfigDir } from "../../runtime/config-dir";
import { connectAgent } from "../../runtime/install/lifecycle";
import { COMMAND_OWNER } from "../../runtime/install/owners";
import { RuleStore } from "../../runtime/rules/rule-store";
import { agentOption } from "../agent-option";
import { connectOutcome } from "../connect-outcome";
import { print } from "../terminal";

interface Options {
  readonly agent?: string;
  readonly bridge?: boolean;
  readonly project?: boolean;
  readonly hermes?: boolean;
}

export function connectCommand(program: Command): void {
  program
    .command("connect")
    .description("make Claude Code, or another agent, follow your rules")
    .addOption(agentOption("the agent to connect, if it is not Claude Code"))
    .option("--bridge", "use hooks in settings.json in place of the mod, for an older Claude Code")
    .option("--project", "connect this project alone")
    .addOption(
      new Option("--hermes", 'the same as "--agent hermes"').conflicts(["agent", "bridge", "project"]),
    )
    .action(connect);
}

async function connect({
  hermes,
  agent = hermes ? "hermes" : undefined,
  bridge,
  project,
}: Options): Promise<void> {
  const configDir = findConfigDir();
  const installer = AGENTS.find(({ name }) => name === agent)?.installer ?? claudeInstaller;
  const isClaude = installer === claudeInstaller;
  if (!isClaude && (bridge ?? project))
    throw new InputError("--bridge and --project are only for Claude Code.");

  const lines = await connectAgent(installer, configDir, COMMAND_OWNER, {
    route: bridge ? "bridge" : undefined,
    projectRoot: project ? projectRootOf(resolve(), configDir) : undefined,
  });
  print(lines.join("\n"));
  if (isClaude) print((await connectOutcome(configDir, resolve())).join("\n"));
  else if ((await new RuleStore(configDir).load(".")).files.length === 0)
    print('There is no rule file yet. "copydesk init" writes one.');
  if (agent === undefined) await offerOtherAgents(configDir);
}

async function offerOtherAgents(configDir: string): Promise<void> {
  for (const { name, title, installer } of await findAgents(configDir)) {
    if (installer !== claudeInstaller && (await installer.installedRoutes(configDir)).length === 0)
      print(`${title} is installed too. "copydesk connect --agent ${name}" gives it the same rules.`);
  }
}
