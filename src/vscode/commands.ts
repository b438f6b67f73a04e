import * as vscode from "vscode";
import { messageOf } from "../engine/limits";

/** Registers a command that shows its failure as Copydesk's own message. */
export function registerCommand(id: string, run: (...args: unknown[]) => unknown): vscode.Disposable {
  return vscode.commands.registerCommand(id, async (...args: unknown[]) => {
    try {
      await run(...args);
    } catch (error) {
      void vscode.window.showErrorMessage(`Copydesk: ${withoutLinks(messageOf(error))}`);
    }
  });
}

/** Notifications turn `[text](command:…)` into a link, and a message may quote a user's file. */
export function withoutLinks(message: string): string {
  return message.replaceAll("](", "] (");
}
