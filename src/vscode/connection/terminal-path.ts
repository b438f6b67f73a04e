import { delimiter } from "node:path";
import type * as vscode from "vscode";

/** Gives new terminals the `copydesk` command. It comes last on the PATH, so a copy that the user installed goes first. */
export function addCommandToTerminals(context: vscode.ExtensionContext): void {
  const variables = context.environmentVariableCollection;
  variables.description = "Adds the `copydesk` command.";
  variables.replace("COPYDESK_NODE", process.execPath);
  // A login shell may set the PATH afresh, so shell integration adds the folder again.
  variables.append("PATH", delimiter + context.asAbsolutePath("media/bin"), {
    applyAtProcessCreation: true,
    applyAtShellIntegration: true,
  });
}
