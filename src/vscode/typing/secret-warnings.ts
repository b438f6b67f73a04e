import * as vscode from "vscode";
import { DEFAULT_MASK } from "../../engine/checks/default-mask";
import { PROMPTS } from "./prompts";

const SOURCE = "Copydesk";

/** Underlines the secrets in a prompt, each with a quick fix. */
export class SecretWarnings implements vscode.Disposable {
  private readonly diagnostics = vscode.languages.createDiagnosticCollection("copydesk");
  private readonly versions = new WeakMap<vscode.TextDocument, number>();
  private readonly registrations = vscode.Disposable.from(
    this.diagnostics,
    vscode.languages.registerCodeActionsProvider(PROMPTS, {
      provideCodeActions: (document, _, { diagnostics }) => this.fixes(document, diagnostics),
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => this.diagnostics.delete(uri)),
  );

  show(document: vscode.TextDocument, secrets: readonly { range: vscode.Range; message: string }[]): void {
    this.versions.set(document, document.version);
    const diagnostics = secrets.map(({ range, message }) =>
      Object.assign(new vscode.Diagnostic(range, message, vscode.DiagnosticSeverity.Warning), {
        source: SOURCE,
      }),
    );
    this.diagnostics.set(document.uri, diagnostics);
  }

  dispose(): void {
    this.registrations.dispose();
  }

  private fixes(
    document: vscode.TextDocument,
    diagnostics: readonly vscode.Diagnostic[],
  ): vscode.CodeAction[] {
    // After an edit, the ranges are stale until the next pause.
    if (this.versions.get(document) !== document.version) return [];
    return diagnostics
      .filter(({ source }) => source === SOURCE)
      .map((diagnostic) => {
        const edit = new vscode.WorkspaceEdit();
        edit.replace(document.uri, diagnostic.range, DEFAULT_MASK);
        return Object.assign(
          new vscode.CodeAction(`Replace with ${DEFAULT_MASK}`, vscode.CodeActionKind.QuickFix),
          {
            edit,
            diagnostics: [diagnostic],
            isPreferred: true,
          },
        );
      });
  }
}
