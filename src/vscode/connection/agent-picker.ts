import * as vscode from "vscode";
import type { KnownAgent } from "../../agents/installers";

/** Asks only if there is a choice. It gives no agent if the user cancels. */
export async function pickAgents(
  agents: readonly KnownAgent[],
  question: string,
  isTicked: (agent: KnownAgent) => boolean,
): Promise<readonly KnownAgent[]> {
  if (agents.length < 2) return agents;
  const items = agents.map((agent) => ({ label: agent.title, picked: isTicked(agent), agent }));
  const options = { title: question, placeHolder: "Tick the agents, then press Enter", ignoreFocusOut: true };
  const picked = await vscode.window.showQuickPick(items, { ...options, canPickMany: true });
  return picked?.map(({ agent }) => agent) ?? [];
}
