import * as vscode from "vscode";
import type { ClaudeRoute } from "../../agents/claude/capabilities";
import { connectedRoutes } from "../../agents/claude/install/connection";
import { AGENTS, findAgents, type KnownAgent } from "../../agents/installers";
import { messageOf } from "../../engine/limits";
import { BUTTONS } from "../buttons";
import { registerCommand } from "../commands";
import { showNotice } from "../notices";
import { pickAgents } from "./agent-picker";
import { type Connection, isClaude, titlesOf } from "./connection";

const ROUTE_NAMES = { mod: "its plugin", bridge: "hooks in settings.json" } as const;

export function registerConnectionCommands(connection: Connection): vscode.Disposable {
  return vscode.Disposable.from(
    registerCommand(BUTTONS.connect.command, () => connect(connection)),
    registerCommand("copydesk.disconnect", () => disconnect(connection)),
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration("copydesk.route") && offerChosenRoute(connection),
    ),
  );
}

async function connect(connection: Connection): Promise<void> {
  const [found, connected] = [await findAgents(connection.configDir), await connection.refresh()];
  const offered = AGENTS.filter(
    (agent) => isClaude(agent) || (found.includes(agent) && !connected.includes(agent)),
  );
  const chosen = await pickAgents(offered, "Which agents should follow your rules?", isClaude);
  const done = await forEachAgent(chosen, async (agent) => {
    const lines = await connection.connect(agent, isClaude(agent) ? chosenRoute() : undefined);
    if (!isClaude(agent)) showNotice({ message: lines.join(" ") });
  });
  // Only the agents can say whether it works, so the check has the last word.
  if (done.length > 0) await vscode.commands.executeCommand(BUTTONS.check.command);
}

async function disconnect(connection: Connection): Promise<void> {
  const connected = await connection.refresh();
  if (connected.length === 0) return showNotice({ message: "Copydesk is not connected." });
  const chosen = await pickAgents(connected, "Remove Copydesk from which agents?", () => true);
  const done = await forEachAgent(chosen, (agent) => connection.disconnect(agent));
  if (done.length > 0)
    showNotice({ message: `Copydesk is disconnected from ${titlesOf(done)}. Your rules stay.` });
}

/** One agent's broken settings do not stop the others. It gives those for which the step worked. */
async function forEachAgent(
  agents: readonly KnownAgent[],
  step: (agent: KnownAgent) => Promise<void>,
): Promise<KnownAgent[]> {
  const done: KnownAgent[] = [];
  for (const agent of agents) {
    await step(agent).then(
      () => done.push(agent),
      (error: unknown) =>
        showNotice({
          isWarning: true,
          message: `Copydesk could not change ${agent.title}. ${messageOf(error)}`,
        }),
    );
  }
  return done;
}

async function offerChosenRoute({ configDir }: Connection): Promise<void> {
  const [inUse] = await connectedRoutes(configDir);
  if (!inUse || inUse === chosenRoute()) return;
  showNotice({
    message: `Copydesk still uses ${ROUTE_NAMES[inUse]}. Connect again to use ${ROUTE_NAMES[chosenRoute()]}.`,
    buttons: [BUTTONS.connect],
  });
}

function chosenRoute(): ClaudeRoute {
  return vscode.workspace.getConfiguration("copydesk").get("route") === "bridge" ? "bridge" : "mod";
}
