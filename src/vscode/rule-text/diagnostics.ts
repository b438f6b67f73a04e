import { basename } from "node:path";
import * as vscode from "vscode";
import type { Problem } from "../../config/problem";
import { messageOf } from "../../engine/limits";
import { LOCAL_RULE_FILE, RULE_FILE } from "../../runtime/protocol/places";
import { oneAtATime } from "../one-at-a-time";
import { openRuleFile } from "../rule-files";
import type { WorkerClient } from "../worker/client";

const TOKEN = /"(?:[^"\\]|\\.)*"?|[\w.+-]+|\S/y;
const MOST_SQUIGGLES = 200;

const isRuleFile = ({ uri }: vscode.TextDocument): boolean =>
  uri.scheme === "file" && [RULE_FILE, LOCAL_RULE_FILE].includes(basename(uri.fsPath));

/** Squiggles in a rule file's text view, for the mistakes that a JSON Schema cannot find as well. */
export function registerRuleDiagnostics(worker: WorkerClient, configDir: string): vscode.Disposable {
  const diagnostics = vscode.languages.createDiagnosticCollection("copydesk-rules");
  // One layer can complete or break another's rule, so all that are open are checked together.
  const refresh = oneAtATime(async () => {
    for (const document of vscode.workspace.textDocuments.filter(isRuleFile)) {
      const { version } = document;
      const problems = await worker.calls
        .problemsIn(openRuleFile(document, configDir))
        .catch((error: unknown): Problem[] => [
          { file: "", line: 1, column: 1, severity: "error", message: messageOf(error) },
        ]);
      if (version === document.version && !document.isClosed)
        diagnostics.set(
          document.uri,
          problems.slice(0, MOST_SQUIGGLES).map((problem) => toDiagnostic(problem, document)),
        );
    }
  });
  const refreshFor = (document: vscode.TextDocument): void => {
    if (isRuleFile(document)) refresh();
  };
  refresh();
  return vscode.Disposable.from(
    diagnostics,
    vscode.workspace.onDidOpenTextDocument(refreshFor),
    vscode.workspace.onDidSaveTextDocument(refreshFor),
    vscode.workspace.onDidChangeTextDocument(({ document }) => refreshFor(document)),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => diagnostics.delete(uri)),
  );
}

function toDiagnostic(
  { line, column, severity, message }: Problem,
  document: vscode.TextDocument,
): vscode.Diagnostic {
  const start = document.validatePosition(new vscode.Position(line - 1, column - 1));
  TOKEN.lastIndex = start.character;
  const range = new vscode.Range(
    start,
    start.translate(0, TOKEN.exec(document.lineAt(start).text)?.[0].length ?? 0),
  );
  const level = severity === "error" ? vscode.DiagnosticSeverity.Error : vscode.DiagnosticSeverity.Warning;
  return Object.assign(new vscode.Diagnostic(range, message, level), { source: "Copydesk" });
}
