import * as vscode from "vscode";
import type { Assistance } from "../../assist/assist";
import type { Rewrite } from "../../assist/rewrite";
import { formatTokens } from "../../assist/tokens";
import { oneLine, quote } from "../../engine/text/quote";
import type { Range } from "../../engine/text/range";
import { withoutLinks } from "../commands";

/** A longer corrected prompt would run off the screen, so then only the change is named. */
const LONGEST_INLINE_REWRITE = 60;

/** Draws the help inside the editor. Native ghost text can only append, so a rewrite is a decoration. */
export class AssistView implements vscode.Disposable {
  private readonly annotation = vscode.window.createTextEditorDecorationType({
    after: {
      margin: "0 0 0 2em",
      fontStyle: "italic",
      color: new vscode.ThemeColor("editorCodeLens.foreground"),
    },
  });
  private readonly partCount = vscode.window.createTextEditorDecorationType({
    after: {
      margin: "0 0 0 0.5em",
      color: new vscode.ThemeColor("editorInlayHint.foreground"),
      backgroundColor: new vscode.ThemeColor("editorInlayHint.background"),
    },
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });
  private readonly change = vscode.window.createTextEditorDecorationType({
    borderStyle: "dotted",
    borderWidth: "0 0 2px",
    borderColor: new vscode.ThemeColor("editorInfo.foreground"),
  });
  /** Screen readers skip decorations, so the rewrite is in the status bar too. */
  private readonly spoken = vscode.window.createStatusBarItem(
    "copydesk.suggestion",
    vscode.StatusBarAlignment.Right,
    201,
  );
  private shown?: { readonly editor: vscode.TextEditor; readonly hasGhostText: boolean };

  constructor() {
    this.spoken.name = "Copydesk Suggestion";
    this.spoken.command = "copydesk.acceptSuggestion";
  }

  show(
    editor: vscode.TextEditor,
    { meter, rewrite, continuation, notes }: Assistance,
    locate: (range: Range) => vscode.Range,
  ): void {
    this.shown = { editor, hasGhostText: continuation !== undefined };
    const lineEnd = editor.document.lineAt(editor.selection.active.line).range.end;
    // A decoration does not wrap, so what the status bar says too gives way to the offer.
    const line = [
      meter?.tokens && formatTokens(meter.tokens),
      rewrite ? offer(rewrite) : meter?.warning,
      ...notes,
    ]
      .filter(Boolean)
      .join(" · ");
    editor.setDecorations(this.annotation, [labelled(new vscode.Range(lineEnd, lineEnd), oneLine(line))]);
    editor.setDecorations(
      this.partCount,
      meter?.parts.map((part) => labelled(locate(part), part.label)) ?? [],
    );
    editor.setDecorations(this.change, rewrite?.edits.map(locate) ?? []);
    setSuggesting(rewrite !== undefined);
    if (rewrite) this.announce(rewrite);
    // The provider was asked before this answer existed.
    if (continuation) void vscode.commands.executeCommand("editor.action.inlineSuggest.trigger");
  }

  /** The counts of parts stay until the next answer, or the text would jump with every key. */
  clear(): void {
    for (const type of [this.annotation, this.change]) this.shown?.editor.setDecorations(type, []);
    if (this.shown?.hasGhostText) void vscode.commands.executeCommand("editor.action.inlineSuggest.hide");
    this.spoken.hide();
    setSuggesting(false);
  }

  dispose(): void {
    vscode.Disposable.from(this.annotation, this.partCount, this.change, this.spoken).dispose();
  }

  private announce({ annotation = "Suggestion:", text }: Rewrite): void {
    const label = `${oneLine(annotation)} Press Tab to change the prompt to ${quote(text)}.`;
    this.spoken.text = "$(lightbulb) Tab to accept";
    this.spoken.tooltip = label;
    this.spoken.accessibilityInformation = { label };
    this.spoken.show();
    if (vscode.workspace.getConfiguration("editor").get("accessibilitySupport") === "on")
      void vscode.window.showInformationMessage(withoutLinks(label));
  }
}

function labelled(range: vscode.Range, contentText: string): vscode.DecorationOptions {
  return { range, renderOptions: { after: { contentText } } };
}

function offer({ text, kind, annotation }: Rewrite): string {
  const line = text.trim();
  if (line.length <= LONGEST_INLINE_REWRITE && !line.includes("\n")) return `Tab: ${line}`;
  return annotation && kind !== "history" ? `${annotation} (Tab)` : `Tab: ${quote(line)}`;
}

function setSuggesting(isSuggesting: boolean): void {
  void vscode.commands.executeCommand("setContext", "copydesk.suggesting", isSuggesting);
}
