import * as vscode from "vscode";
import type { Assistance } from "../../core/assist/assist";
import { Scheduler } from "../../core/assist/scheduler";
import type { WorkerClient } from "../../host/worker/client";
import { registerCommand } from "../commands";
import { rangeIn } from "../ranges";
import { AssistView } from "./assist-view";

const PROMPT_LANGUAGE = "copydesk-prompt";

function promptEditor(): vscode.TextEditor | undefined {
  const editor = vscode.window.activeTextEditor;
  return editor?.document.languageId === PROMPT_LANGUAGE ? editor : undefined;
}

const settings = (): vscode.WorkspaceConfiguration => vscode.workspace.getConfiguration("copydesk.assist");

/** Prompt documents, with their token meter and typo fixes. */
export function registerTyping(
  worker: WorkerClient,
  configDir: string,
  log: vscode.LogOutputChannel,
): vscode.Disposable {
  const view = new AssistView();
  const scheduler = new Scheduler<Assistance>({
    after(ms, run) {
      const timer = setTimeout(run, ms);
      return () => clearTimeout(timer);
    },
    compute(input) {
      const options = { tokens: settings().get("tokens", true), spelling: settings().get("spelling", true) };
      return worker.calls.assist(
        input,
        options,
        configDir,
        vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? configDir,
      );
    },
    show(assistance) {
      const editor = promptEditor();
      if (assistance && editor) view.show(editor, assistance);
      else view.clearInline();
    },
    log: (error) => log.warn("No help for this prompt.", error),
  });

  function restart(): void {
    const document = promptEditor()?.document;
    if (document) scheduler.changed(() => document.getText(), settings().get("debounceMs", 500));
    else scheduler.clear();
  }

  function switchEditor(): void {
    view.hideStatus();
    restart();
  }

  async function accept(): Promise<void> {
    const editor = promptEditor();
    const rewrite = editor && scheduler.answerFor(editor.document.getText())?.rewrite;
    if (!editor || !rewrite) return;
    // One call is one undo step, and VS Code refuses it if a keystroke is still on its way.
    await editor.edit((builder) => {
      for (const edit of rewrite.edits) builder.replace(rangeIn(editor.document, edit), edit.text);
    });
  }

  switchEditor();
  return vscode.Disposable.from(
    registerCommand("copydesk.newPrompt", async () => {
      await vscode.window.showTextDocument(
        await vscode.workspace.openTextDocument({ language: PROMPT_LANGUAGE }),
        { preview: false },
      );
    }),
    registerCommand("copydesk.acceptSuggestion", accept),
    registerCommand("copydesk.dismissSuggestion", () => scheduler.clear()),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (document === promptEditor()?.document && contentChanges.length > 0) restart();
    }),
    vscode.window.onDidChangeActiveTextEditor(switchEditor),
    // Changing a document's language opens it anew.
    vscode.workspace.onDidOpenTextDocument((document) => {
      if (document === vscode.window.activeTextEditor?.document) switchEditor();
    }),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration("copydesk.assist")) restart();
    }),
    { dispose: () => scheduler.clear() },
    view,
  );
}
