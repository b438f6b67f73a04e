import * as vscode from "vscode";
import { isShellCommand, tokenBefore } from "../../assist/completion";
import type { WorkerClient } from "../worker/client";
import { isPrompt, placeOf, promptEditor, PROMPTS } from "./prompts";

const MOST_FILES = 20;
const LONGEST_FILE = 300_000;

const KINDS = {
  ticket: vscode.CompletionItemKind.Issue,
  symbol: vscode.CompletionItemKind.Variable,
  path: vscode.CompletionItemKind.File,
};

/** The list of tickets, paths and symbols, on `@`, `#` or Ctrl+Space. */
export function registerCompletionList(worker: WorkerClient, configDir: string): vscode.Disposable {
  // Other files do not change while a prompt has the focus, so they are read when it gets it.
  function shareOpenFiles(): void {
    if (!promptEditor()) return;
    const files = vscode.workspace.textDocuments.filter(
      (document) => !isPrompt(document) && ["file", "untitled"].includes(document.uri.scheme),
    );
    const texts = files
      .slice(-MOST_FILES)
      .map((document) =>
        document.getText(new vscode.Range(document.positionAt(0), document.positionAt(LONGEST_FILE))),
      );
    worker.calls.setOpenFiles(texts).catch(() => undefined);
  }

  const provider: vscode.CompletionItemProvider = {
    async provideCompletionItems(document, position) {
      if (isShellCommand(document.lineAt(0).text)) return undefined;
      const token = tokenBefore(document.lineAt(position.line).text, position.character);
      const range = new vscode.Range(position.translate(0, -token.length), position);
      const rows = await worker.calls.complete(placeOf(document, configDir), token);
      const items = rows.map(({ text, kind, description }, i) =>
        Object.assign(new vscode.CompletionItem({ label: text, description }), {
          kind: text.endsWith("/") ? vscode.CompletionItemKind.Folder : KINDS[kind],
          range,
          filterText: token,
          sortText: String(i).padStart(3, "0"),
        }),
      );
      return new vscode.CompletionList(items, true);
    },
  };
  shareOpenFiles();
  return vscode.Disposable.from(
    vscode.languages.registerCompletionItemProvider(PROMPTS, provider, "@", "#"),
    vscode.window.onDidChangeActiveTextEditor(shareOpenFiles),
  );
}
