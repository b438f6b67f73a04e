import * as vscode from "vscode";
import { registerCommand } from "../commands";
import type { Connection } from "./connection";

const CONNECTED = {
  mod: "Copydesk is connected. New Claude Code sessions follow your rules.",
  bridge: "Copydesk is connected through settings.json. Fixes reach the screen only.",
} as const;

export function registerConnectionCommands(connection: Connection): vscode.Disposable {
  return vscode.Disposable.from(
    registerCommand("copydesk.connect", async () => {
      const route =
        vscode.workspace.getConfiguration("copydesk").get("route") === "bridge" ? "bridge" : "mod";
      await connection.connect(route);
      // Only the client can say whether an organisation's settings let the route work.
      void vscode.commands.executeCommand("copydesk.doctor", "quiet");
      void vscode.window
        .showInformationMessage(CONNECTED[route], "Edit Rules")
        .then((choice) => choice && vscode.commands.executeCommand("copydesk.editRules"));
    }),
    registerCommand("copydesk.disconnect", async () => {
      await connection.disconnect();
      void vscode.window.showInformationMessage(
        "Copydesk is disconnected from Claude Code. Your rules stay.",
      );
    }),
  );
}
