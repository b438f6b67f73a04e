import * as vscode from "vscode";
import type { Assistance, Rewrite } from "../../core/assist/assist";
import { rangeIn } from "../ranges";

/** A longer corrected prompt would run off the screen, so then only the corrected words are named. */
const LONGEST_INLINE_REWRITE = 60;

/**
 * Draws the meter and the suggestion. Native ghost text can only append, so a rewrite is a decoration.
 * Screen readers skip decorations, so the status bar says the same.
 */
export class AssistView implements vscode.Disposable {
  private readonly status = vscode.window.createStatusBarItem(
    "copydesk.meter",
    vscode.StatusBarAlignment.Right,
    200,
  );
  private readonly annotation = vscode.window.createTextEditorDecorationType({
    after: {
      margin: "0 0 0 2em",
      fontStyle: "italic",
      color: new vscode.ThemeColor("editorCodeLens.foreground"),
    },
  });
  private readonly typo = vscode.window.createTextEditorDecorationType({
    borderStyle: "dotted",
    borderWidth: "0 0 2px",
    borderColor: new vscode.ThemeColor("editorInfo.foreground"),
  });
  private editor?: vscode.TextEditor;

  constructor() {
    this.status.name = "Copydesk Token Meter";
    this.status.tooltip = "Copydesk's estimate for this prompt";
  }

  show(editor: vscode.TextEditor, { meter, rewrite }: Assistance): void {
    this.editor = editor;
    const { document } = editor;
    const lineEnd = document.lineAt(editor.selection.active.line).range.end;
    const contentText =
      document.getText() === "" ? "" : [meter, rewrite && offer(rewrite)].filter(Boolean).join(" · ");
    editor.setDecorations(this.annotation, [
      { range: new vscode.Range(lineEnd, lineEnd), renderOptions: { after: { contentText } } },
    ]);
    editor.setDecorations(this.typo, rewrite?.edits.map((edit) => rangeIn(document, edit)) ?? []);
    setSuggesting(rewrite !== undefined);

    this.status.text = meter ?? "";
    const spoken = [meter, rewrite && `${rewrite.annotation} Press Tab to accept.`]
      .filter(Boolean)
      .join(". ");
    this.status.accessibilityInformation = { label: spoken, role: "status" };
    if (meter) this.status.show();
    else this.status.hide();
  }

  /** The status bar keeps its last count, so that it does not flicker with every key. */
  clearInline(): void {
    for (const type of [this.annotation, this.typo]) this.editor?.setDecorations(type, []);
    setSuggesting(false);
  }

  hideStatus(): void {
    this.status.hide();
  }

  dispose(): void {
    vscode.Disposable.from(this.status, this.annotation, this.typo).dispose();
  }
}

function offer({ text, annotation }: Rewrite): string {
  const line = text.trim();
  return line.length <= LONGEST_INLINE_REWRITE && !line.includes("\n")
    ? `Tab: ${line}`
    : `${annotation} (Tab)`;
}

function setSuggesting(isSuggesting: boolean): void {
  void vscode.commands.executeCommand("setContext", "copydesk.suggesting", isSuggesting);
}
