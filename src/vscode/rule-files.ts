import * as vscode from "vscode";
import type { OpenRuleFile, RuleFilePlace } from "../editor/service/stack";

/** The workspace folder that the user is working in. */
export function currentFolder(): string | undefined {
  const active = vscode.window.activeTextEditor?.document.uri;
  const folder =
    (active && vscode.workspace.getWorkspaceFolder(active)) ?? vscode.workspace.workspaceFolders?.[0];
  return folder?.uri.scheme === "file" ? folder.uri.fsPath : undefined;
}

export function placeOf({ uri }: vscode.TextDocument, configDir: string): RuleFilePlace {
  return { configDir, path: uri.fsPath, folder: currentFolder() };
}

export function openRuleFile(document: vscode.TextDocument, configDir: string): OpenRuleFile {
  return { ...placeOf(document, configDir), text: document.getText() };
}
