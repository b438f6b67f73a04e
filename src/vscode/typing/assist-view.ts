import * as vscode from "vscode";
import { actionOf, type Suggestion } from "../../assist/suggestion";
import { formatTokens } from "../../assist/tokens";
import { oneLine, quote } from "../../engine/text/quote";
import { withoutLinks } from "../commands";
import { type Answer, ghostTextOf, visibleRewriteOf } from "./answer";
import { ChangeMarks } from "./change-marks";
import { keyName } from "./prompts";

/** Draws the help inside the editor, and tells the key bindings whether there is a suggestion. */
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
  private readonly marks = new ChangeMarks();
  /** A narrow pane cuts the annotation short, and screen readers skip it, so the status bar says it too. */
  private readonly status = vscode.window.createStatusBarItem(
    "copydesk.suggestion",
    vscode.StatusBarAlignment.Right,
    201,
  );
  private shown?: Answer;

  constructor() {
    this.status.name = "Copydesk Suggestion";
  }

  show(answer: Answer): void {
    const { editor, help, locate } = answer;
    this.hideGhostText();
    this.shown = answer;
    editor.setDecorations(
      this.partCount,
      help.meter?.parts.map((part) => labelled(locate(part), part.label)) ?? [],
    );
    this.marks.show(answer);
    const spoken = this.describe();
    if (spoken && vscode.workspace.getConfiguration("editor").get("accessibilitySupport") === "on")
      void vscode.window.showInformationMessage(withoutLinks(spoken));
    // The provider was asked before this answer existed.
    if (ghostTextOf(answer)) void vscode.commands.executeCommand("editor.action.inlineSuggest.trigger");
  }

  /** Says what Tab will do, which changes as the editor scrolls. It gives the words for a screen reader. */
  describe(): string | undefined {
    if (!this.shown) return undefined;
    const { editor, help } = this.shown;
    const rewrite = visibleRewriteOf(this.shown);
    const continuation = ghostTextOf(this.shown) ? help.suggestion : undefined;
    setContexts(rewrite !== undefined, continuation !== undefined);
    const offer = rewrite ? offerOf(rewrite) : continuation?.annotation;
    const lineEnd = editor.document.lineAt(editor.selection.active.line).range.end;
    const line = [
      offer,
      help.meter?.tokens && formatTokens(help.meter.tokens),
      help.meter?.warning,
      ...help.notes,
    ];
    editor.setDecorations(this.annotation, [
      labelled(new vscode.Range(lineEnd, lineEnd), oneLine(line.filter(Boolean).join(" · "))),
    ]);

    const spoken = rewrite && this.spell(rewrite, this.shown);
    this.status.text = `$(lightbulb) ${offer ?? ""}`;
    this.status.command = rewrite && "copydesk.acceptSuggestion";
    this.status.tooltip = spoken;
    this.status.accessibilityInformation = spoken ? { label: spoken } : undefined;
    if (offer) this.status.show();
    else this.status.hide();
    return spoken;
  }

  /** The counts of parts stay until the next answer, or the text would jump with every key. */
  clear(): void {
    this.shown?.editor.setDecorations(this.annotation, []);
    this.hideGhostText();
    this.shown = undefined;
    this.marks.clear();
    this.status.hide();
    setContexts(false, false);
  }

  dispose(): void {
    vscode.Disposable.from(this.annotation, this.partCount, this.marks, this.status).dispose();
  }

  private hideGhostText(): void {
    if (this.shown && ghostTextOf(this.shown))
      void vscode.commands.executeCommand("editor.action.inlineSuggest.hide");
  }

  private spell({ changes }: Suggestion, { editor, locate }: Answer): string {
    const each = changes.map(
      (change) => `${quote(editor.document.getText(locate(change)))} to ${quote(change.text)}`,
    );
    return `Tab changes ${each.join(", ")}. Escape dismisses this.`;
  }
}

function labelled(range: vscode.Range, contentText: string): vscode.DecorationOptions {
  return { range, renderOptions: { after: { contentText } } };
}

function offerOf(rewrite: Suggestion): string {
  const source = rewrite.kind === "history" && rewrite.annotation;
  const hasChoices = rewrite.changes.length > 1 || rewrite.changes.some(({ typo }) => typo);
  return [source, `Tab: ${actionOf(rewrite)}`, hasChoices && `${keyName(".")} for more`]
    .filter(Boolean)
    .join(" · ");
}

function setContexts(hasRewrite: boolean, hasGhostText: boolean): void {
  void vscode.commands.executeCommand("setContext", "copydesk.suggesting", hasRewrite);
  void vscode.commands.executeCommand("setContext", "copydesk.continuing", hasGhostText);
}
