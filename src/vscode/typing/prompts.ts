import * as vscode from "vscode";
import type { WindowPlace } from "../worker/typing";

export const PROMPT_LANGUAGE = "copydesk-prompt";

/** The file that Claude Code opens on Ctrl+G. */
const EXTERNAL_EDIT = "**/claude-prompt-*.md";

export const PROMPTS: vscode.DocumentSelector = [
  { language: PROMPT_LANGUAGE },
  { pattern: "**/*.prompt.md" },
  { pattern: EXTERNAL_EDIT },
];

export const isPrompt = (document: vscode.TextDocument): boolean =>
  vscode.languages.match(PROMPTS, document) > 0;
export const isExternalEdit = (document: vscode.TextDocument): boolean =>
  vscode.languages.match({ pattern: EXTERNAL_EDIT }, document) > 0;

/** A shortcut with the key that this system uses for commands. */
export const keyName = (key: string): string => `${process.platform === "darwin" ? "Cmd" : "Ctrl"}+${key}`;

export function promptEditor(): vscode.TextEditor | undefined {
  const editor = vscode.window.activeTextEditor;
  return editor && isPrompt(editor.document) ? editor : undefined;
}

export async function openNewPrompt(): Promise<vscode.TextEditor> {
  return vscode.window.showTextDocument(
    await vscode.workspace.openTextDocument({ language: PROMPT_LANGUAGE }),
    { preview: false },
  );
}

/** A prompt without the header of comments that Claude Code may put above it, and does not send. */
export function promptIn(document: vscode.TextDocument): { text: string; offset: number } {
  const whole = document.getText();
  const offset = isExternalEdit(document)
    ? (/^# ───.*\r?\n(?:(?:#.*\r?\n)*# ───.*\r?\n)?(?:\r?\n)?/.exec(whole)?.[0].length ?? 0)
    : 0;
  return { text: whole.slice(offset), offset };
}

export const assistSettings = (): vscode.WorkspaceConfiguration =>
  vscode.workspace.getConfiguration("copydesk.assist");

export function placeOf(document: vscode.TextDocument, configDir: string): WindowPlace {
  const folder = vscode.workspace.getWorkspaceFolder(document.uri) ?? vscode.workspace.workspaceFolders?.[0];
  // An explicit setting of false wins over the rule file. Tidying alone is off until one of them asks for it.
  const settings = assistSettings();
  const { globalValue, workspaceValue = globalValue } = settings.inspect<boolean>("normalize") ?? {};
  const features = ["tokens", "secrets", "spelling", "history", "complete", "predict"].map((name) => [
    name,
    settings.get(name, true),
  ]);
  // In Restricted Mode, nothing in the workspace is read or run.
  return {
    configDir,
    cwd: folder && vscode.workspace.isTrusted ? folder.uri.fsPath : configDir,
    features: { ...(Object.fromEntries(features) as WindowPlace["features"]), normalize: workspaceValue },
  };
}
