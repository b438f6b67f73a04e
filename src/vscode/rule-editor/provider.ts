import { randomBytes } from "node:crypto";
import * as vscode from "vscode";
import { ensureRuleFile } from "../../host/starter-file";
import type { WorkerClient } from "../../host/worker/client";
import { registerCommand } from "../commands";
import type { Connection } from "../connection/connection";
import { EditorSession } from "./session";

const VIEW_TYPE = "copydesk.rules";

export function registerRuleEditor(
  worker: WorkerClient,
  connection: Connection,
  extensionUri: vscode.Uri,
): vscode.Disposable {
  const bundles = vscode.Uri.joinPath(extensionUri, "dist");
  const provider: vscode.CustomTextEditorProvider = {
    resolveCustomTextEditor(document, panel) {
      const session = new EditorSession(document, panel.webview, worker, connection);
      panel.onDidDispose(() => session.dispose());
      panel.webview.options = { enableScripts: true, localResourceRoots: [bundles] };
      panel.webview.html = pageHtml(panel.webview, bundles);
    },
  };
  return vscode.Disposable.from(
    // A half-written rule lives in the page, and must survive a look at another tab.
    vscode.window.registerCustomEditorProvider(VIEW_TYPE, provider, {
      webviewOptions: { retainContextWhenHidden: true },
    }),
    registerCommand("copydesk.editRules", async (file) => {
      const uri =
        file instanceof vscode.Uri
          ? file
          : vscode.Uri.file((await ensureRuleFile(connection.configDir)).path);
      await vscode.commands.executeCommand("vscode.openWith", uri, VIEW_TYPE);
    }),
  );
}

function pageHtml(webview: vscode.Webview, bundles: vscode.Uri): string {
  const nonce = randomBytes(16).toString("hex");
  const url = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(bundles, name)).toString();
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Copydesk rules</title>
    <link rel="stylesheet" href="${url("webview.css")}">
  </head>
  <body><script nonce="${nonce}" src="${url("webview.js")}"></script></body>
</html>`;
}
