import * as vscode from "vscode";
import { keyName, promptEditor } from "./prompts";

/** Says in an empty prompt what it is for, and how to send it. */
export function registerPlaceholder(): vscode.Disposable {
  const placeholder = vscode.window.createTextEditorDecorationType({
    before: {
      contentText: `Type a prompt. ${keyName("Enter")} sends it to Claude Code.`,
      fontStyle: "italic",
      color: new vscode.ThemeColor("editor.placeholder.foreground"),
      // With no width, it leaves the cursor at the start of the line.
      width: "0",
    },
  });
  function draw(): void {
    const editor = promptEditor();
    const isEmpty = editor?.document.lineCount === 1 && editor.document.lineAt(0).text === "";
    editor?.setDecorations(placeholder, isEmpty ? [new vscode.Range(0, 0, 0, 0)] : []);
  }
  draw();
  return vscode.Disposable.from(
    placeholder,
    vscode.window.onDidChangeActiveTextEditor(draw),
    vscode.workspace.onDidOpenTextDocument(draw),
    vscode.workspace.onDidChangeTextDocument(
      ({ document }) => document === promptEditor()?.document && draw(),
    ),
  );
}
