import * as vscode from "vscode";
import type { Change } from "../../assist/suggestion";
import { oneLine, quote } from "../../engine/text/quote";
import { type Answer, rewriteOf } from "./answer";
import { keyName, PROMPTS } from "./prompts";

export const ADD_WORD = "copydesk.addWord";

/** A change, and its place in the document. */
interface Mark {
  readonly change: Change;
  readonly range: vscode.Range;
  readonly label: string;
}

/**
 * Shows each change in its place: the old text struck out, and the new text after it. The new text is an
 * inlay hint, since a line wraps around those. It does not wrap around a decoration, which then runs off the screen.
 */
export class ChangeMarks implements vscode.Disposable {
  private readonly struck = vscode.window.createTextEditorDecorationType({ textDecoration: "line-through" });
  /** For an editor whose inlay hints are switched off, or would be cut short. */
  private readonly label = vscode.window.createTextEditorDecorationType({
    after: {
      color: new vscode.ThemeColor("editorInlayHint.foreground"),
      backgroundColor: new vscode.ThemeColor("editorInlayHint.background"),
    },
  });
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly providers = vscode.Disposable.from(
    vscode.languages.registerInlayHintsProvider(PROMPTS, {
      onDidChangeInlayHints: this.changed.event,
      provideInlayHints: (document) => (this.shown?.usesHints ? this.marksIn(document).map(hintOf) : []),
    }),
    vscode.languages.registerCodeActionsProvider(PROMPTS, {
      provideCodeActions: (document, at, { triggerKind }) => {
        const marks = this.marksIn(document);
        const touched = marks.filter(({ range }) => range.intersection(at));
        // The quick fix key lists them all, wherever the cursor is.
        const listed =
          triggerKind === vscode.CodeActionTriggerKind.Invoke ? new Set([...touched, ...marks]) : touched;
        return [...listed].flatMap((mark) => actionsOf(document, mark));
      },
    }),
  );
  private shown?: {
    readonly editor: vscode.TextEditor;
    readonly marks: readonly Mark[];
    readonly usesHints: boolean;
  };

  show(answer: Answer): void {
    const { editor, locate } = answer;
    const marks = (rewriteOf(answer)?.changes ?? []).map((change) => ({
      change,
      range: locate(change),
      label: change.text === "" ? "" : `→${oneLine(change.text.replace(/\r?\n/g, "⏎"))}`,
    }));
    if (marks.length === 0) return this.clear();
    const usesHints = drawsHintsWhole(editor.document, marks);
    this.shown = { editor, marks, usesHints };
    const hoverMessage = `Tab takes every marked change on screen. ${keyName(".")} takes one, or adds a word to your words.`;
    editor.setDecorations(
      this.struck,
      marks.map(({ range }) => ({ range, hoverMessage })),
    );
    editor.setDecorations(
      this.label,
      usesHints
        ? []
        : marks.map(({ range, label }) => ({ range, renderOptions: { after: { contentText: label } } })),
    );
    this.changed.fire();
  }

  clear(): void {
    if (!this.shown) return;
    for (const type of [this.struck, this.label]) this.shown.editor.setDecorations(type, []);
    this.shown = undefined;
    this.changed.fire();
  }

  dispose(): void {
    vscode.Disposable.from(this.struck, this.label, this.changed, this.providers).dispose();
  }

  private marksIn(document: vscode.TextDocument): readonly Mark[] {
    return this.shown?.editor.document === document ? this.shown.marks : [];
  }
}

function drawsHintsWhole(document: vscode.TextDocument, marks: readonly Mark[]): boolean {
  const settings = vscode.workspace.getConfiguration("editor.inlayHints", document);
  const longest = settings.get<number>("maximumLength", 0);
  const { length } = marks.map(({ label }) => label).join("");
  return /^(?:on|true)/.test(String(settings.get("enabled"))) && (longest === 0 || length <= longest);
}

function hintOf({ range, label, change }: Mark): vscode.InlayHint {
  return Object.assign(new vscode.InlayHint(range.end, label || "→"), {
    textEdits: [vscode.TextEdit.replace(range, change.text)],
  });
}

function actionsOf(
  document: vscode.TextDocument,
  { range, change: { text, typo } }: Mark,
): vscode.CodeAction[] {
  const action = (title: string, rest: Partial<vscode.CodeAction>): vscode.CodeAction =>
    Object.assign(new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix), rest);
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, range, text);
  const old = quote(document.getText(range));
  const take = action(text === "" ? `Remove ${old}` : `Change ${old} to ${quote(text)}`, { edit });
  const title = `Add ${old} to my words`;
  return typo ? [take, action(title, { command: { title, command: ADD_WORD, arguments: [typo] } })] : [take];
}
