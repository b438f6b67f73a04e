import * as vscode from "vscode";
import { BUTTONS } from "../buttons";
import { registerCommand } from "../commands";
import type { RuleStatus } from "../status/rule-status";
import { loadPage } from "../webview-page";
import { EnforcePanel, type Focus } from "./panel";

const TITLE = "Enforce My CLAUDE.md";

/** The command takes an instruction file's path, and then the keys of the instructions in it that are wanted. */
export function registerEnforceCommand(
  configDir: string,
  status: RuleStatus,
  extensionUri: vscode.Uri,
): vscode.Disposable {
  let open: EnforcePanel | undefined;

  function create(focus: Focus): EnforcePanel {
    // The user's ticks must survive a look at another tab.
    const options = { retainContextWhenHidden: true, enableFindWidget: true };
    const panel = vscode.window.createWebviewPanel(
      "copydesk.enforce",
      TITLE,
      vscode.ViewColumn.Active,
      options,
    );
    const session = new EnforcePanel(panel, configDir, status, focus);
    panel.onDidDispose(() => {
      session.dispose();
      open = undefined;
    });
    loadPage(panel.webview, extensionUri, {
      title: TITLE,
      script: "webview.enforce.js",
      styles: ["webview.css", "webview.enforce.css"],
    });
    return session;
  }

  return registerCommand(BUTTONS.enforce.command, (file, keys) => {
    const focus = {
      file: typeof file === "string" ? file : undefined,
      keys: Array.isArray(keys) ? keys.map(String) : undefined,
    };
    if (open) open.show(focus);
    else open = create(focus);
  });
}
