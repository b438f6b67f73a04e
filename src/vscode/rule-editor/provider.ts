import * as vscode from "vscode";
import type { Destination } from "../../editor/messages";
import { InputError } from "../../engine/limits";
import { userRuleFile } from "../../runtime/protocol/places";
import { ensureRuleFile } from "../../runtime/rules/starter-file";
import { registerCommand } from "../commands";
import type { Connection } from "../connection/connection";
import { loadPage } from "../webview-page";
import type { WorkerClient } from "../worker/client";
import { EditorSession } from "./session";

const VIEW_TYPE = "copydesk.rules";
const PAGE = { title: "Copydesk rules", script: "webview.js", styles: ["webview.css"] };
const LONGEST_SAMPLE = 4000;

export function registerRuleEditor(
  worker: WorkerClient,
  connection: Connection,
  { extensionUri, workspaceState }: Pick<vscode.ExtensionContext, "extensionUri" | "workspaceState">,
): vscode.Disposable {
  const sessions = new Map<vscode.WebviewPanel, EditorSession>();
  /** For a page that a command has asked for, and that is not there yet. */
  const awaited = new Map<string, Destination>();

  const provider: vscode.CustomTextEditorProvider = {
    resolveCustomTextEditor(document, panel) {
      const session = new EditorSession(document, panel, {
        worker,
        connection,
        storage: workspaceState,
        open,
      });
      sessions.set(panel, session);
      panel.onDidDispose(() => {
        sessions.delete(panel);
        session.dispose();
      });
      loadPage(panel.webview, extensionUri, PAGE);
      deliver(document.uri);
    },
  };

  function deliver({ fsPath }: vscode.Uri): void {
    const destination = awaited.get(fsPath);
    const open = [...sessions].filter(([, { document }]) => document.uri.fsPath === fsPath);
    const [, session] = open.find(([panel]) => panel.active) ?? open.at(-1) ?? [];
    if (!destination || !session) return;
    awaited.delete(fsPath);
    session.show(destination);
  }

  async function open(file?: unknown, destination?: Destination): Promise<void> {
    const uri = file instanceof vscode.Uri ? file : vscode.Uri.file(userRuleFile(connection.configDir));
    if (uri !== file) await ensureRuleFile(uri.fsPath, "user");
    if (destination) awaited.set(uri.fsPath, destination);
    await vscode.commands.executeCommand("vscode.openWith", uri, VIEW_TYPE);
    deliver(uri);
  }

  return vscode.Disposable.from(
    // A replay, and the place in a long list, must survive a look at another tab.
    vscode.window.registerCustomEditorProvider(VIEW_TYPE, provider, {
      webviewOptions: { retainContextWhenHidden: true },
    }),
    registerCommand("copydesk.editRules", (file) => open(file)),
    registerCommand("copydesk.pickPacks", () => open(undefined, { tab: "packs" })),
    registerCommand("copydesk.replay", () => open(undefined, { tab: "replay" })),
    registerCommand("copydesk.showActivity", () => open(undefined, { tab: "activity" })),
    registerCommand("copydesk.ruleFromSelection", () =>
      open(undefined, { tab: "rules", newRule: ruleFromSelection() }),
    ),
  );
}

/** Each selected line is a term to avoid, and the lines around them are the sample. */
function ruleFromSelection(): Destination["newRule"] {
  const { document, selection, selections = [] } = vscode.window.activeTextEditor ?? {};
  const lines = selections.flatMap((each) => document?.getText(each).split("\n") ?? []);
  const words = [...new Set(lines.map((line) => line.trim().replace(/\s+/g, " ")))].filter(Boolean);
  if (!document || !selection || words.length === 0)
    throw new InputError("Select the words for the rule first.");
  const around = document.getText(
    document.lineAt(selection.start).range.union(document.lineAt(selection.end).range),
  );
  const sample = around.length <= LONGEST_SAMPLE ? around.trim() : words.join("\n").slice(0, LONGEST_SAMPLE);
  return { value: { check: "words", words }, sample };
}
