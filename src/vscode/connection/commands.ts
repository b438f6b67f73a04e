import * as vscode from "vscode";
import type { ClaudeRoute } from "../../agents/claude/capabilities";
import { connectedRoutes } from "../../agents/claude/install/connection";
import { BUTTONS } from "../buttons";
import { registerCommand } from "../commands";
import { showNotice } from "../notices";
import type { Connection } from "./connection";

const ROUTE_NAMES = { mod: "its plugin", bridge: "hooks in settings.json" } as const;

export function registerConnectionCommands(connection: Connection): vscode.Disposable {
  async function offerChosenRoute(): Promise<void> {
    const [inUse] = await connectedRoutes(connection.configDir);
    if (!inUse || inUse === chosenRoute()) return;
    showNotice({
      message: `Copydesk still uses ${ROUTE_NAMES[inUse]}. Connect again to use ${ROUTE_NAMES[chosenRoute()]}.`,
      buttons: [BUTTONS.connect],
    });
  }

  return vscode.Disposable.from(
    registerCommand("copydesk.connect", async () => {
      await connection.connect(chosenRoute());
      // Only the client can say whether it works, so the check has the last word.
      await vscode.commands.executeCommand(BUTTONS.check.command);
    }),
    registerCommand("copydesk.disconnect", async () => {
      await connection.disconnect();
      showNotice({ message: "Copydesk is disconnected from Claude Code. Your rules stay." });
    }),
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration("copydesk.route") && offerChosenRoute(),
    ),
  );
}

function chosenRoute(): ClaudeRoute {
  return vscode.workspace.getConfiguration("copydesk").get("route") === "bridge" ? "bridge" : "mod";
}
