import { randomBytes } from "node:crypto";
import * as vscode from "vscode";

/** A webview's title, and its files in `dist`. */
export interface PageFiles {
  readonly title: string;
  readonly script: string;
  readonly styles: readonly string[];
}

/** The page can run its one script and load its styles, and nothing else. */
export function loadPage(
  webview: vscode.Webview,
  extensionUri: vscode.Uri,
  { title, script, styles }: PageFiles,
): void {
  const bundles = vscode.Uri.joinPath(extensionUri, "dist");
  const nonce = randomBytes(16).toString("hex");
  const url = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(bundles, name)).toString();
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;
  webview.options = { enableScripts: true, localResourceRoots: [bundles] };
  webview.html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${title}</title>
    ${styles.map((name) => `<link rel="stylesheet" href="${url(name)}">`).join("")}
  </head>
  <body><script nonce="${nonce}" src="${url(script)}"></script></body>
</html>`;
}
