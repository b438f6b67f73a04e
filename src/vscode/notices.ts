import * as vscode from "vscode";
import { withoutLinks } from "./commands";

/** A notification, whose buttons are commands. */
export interface Notice {
  readonly isWarning?: boolean;
  readonly message: string;
  readonly buttons?: readonly vscode.Command[];
}

/** It returns at once, since a notification may never be answered. */
export function showNotice({ isWarning, message, buttons = [] }: Notice): void {
  const show = isWarning ? vscode.window.showWarningMessage : vscode.window.showInformationMessage;
  void show(withoutLinks(message), ...buttons).then(
    (chosen) =>
      chosen && vscode.commands.executeCommand(chosen.command, ...((chosen.arguments ?? []) as unknown[])),
  );
}
