import * as vscode from "vscode";
import type { OpenRuleFile, RuleFilePlace } from "../editor/service/stack";
import { InputError } from "../engine/limits";
import { comparable } from "../runtime/protocol/places";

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

/** Before a file is written on disk. Unsaved changes in an editor would later overwrite it, or be lost. */
export function assertSaved(paths: readonly string[]): void {
  const unsaved = vscode.workspace.textDocuments.find(
    ({ isDirty, uri }) => isDirty && paths.some((path) => comparable(path) === comparable(uri.fsPath)),
  );
  if (unsaved) throw new InputError(`${unsaved.uri.fsPath} has unsaved changes. Save it, then try again.`);
}
