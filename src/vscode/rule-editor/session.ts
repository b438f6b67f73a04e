import { homedir } from "node:os";
import { sep } from "node:path";
import * as vscode from "vscode";
import { InputError, messageOf } from "../../core/limits";
import type { OpenRuleFile } from "../../host/rule-editing";
import type { WorkerClient } from "../../host/worker/client";
import type { FromPage, RuleChange, ToPage } from "../../protocol/rule-editor";
import type { Connection } from "../connection/connection";
import { rangeIn } from "../ranges";
import { pageMessage } from "./page-message";

/** Joins one open rule file to its page. The document is the only copy of the rules. */
export class EditorSession implements vscode.Disposable {
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly document: vscode.TextDocument,
    private readonly webview: vscode.Webview,
    private readonly worker: WorkerClient,
    private readonly connection: Connection,
  ) {
    const refreshIfOurs = (changed: vscode.TextDocument): void => {
      if (changed === document) this.attempt(() => this.sendState());
    };
    this.listeners = vscode.Disposable.from(
      webview.onDidReceiveMessage((message) => this.attempt(() => this.receive(pageMessage.parse(message)))),
      vscode.workspace.onDidChangeTextDocument((event) => refreshIfOurs(event.document)),
      vscode.workspace.onDidSaveTextDocument(refreshIfOurs),
      connection.onDidChange(() => refreshIfOurs(document)),
    );
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private get file(): OpenRuleFile {
    return {
      configDir: this.connection.configDir,
      path: this.document.uri.fsPath,
      text: this.document.getText(),
    };
  }

  private attempt(work: () => Promise<unknown>): void {
    work().catch((error: unknown) => this.send({ type: "error", message: messageOf(error) }));
  }

  private send(message: ToPage): void {
    void this.webview.postMessage(message);
  }

  private async receive(message: FromPage): Promise<unknown> {
    switch (message.type) {
      case "ready":
        return this.sendState();
      case "preview": {
        const preview = await this.worker.calls.previewRules(this.file, message.sample, message.change);
        return this.send({ type: "preview", id: message.id, preview });
      }
      case "change":
        return this.apply(message.change, message.version);
      case "save":
        return this.document.save();
      case "connect":
        return vscode.commands.executeCommand("copydesk.connect");
      case "openText": {
        const line = (message.line ?? 1) - 1;
        const selection = new vscode.Range(line, 0, line, 0);
        return vscode.window.showTextDocument(this.document, {
          selection,
          viewColumn: vscode.ViewColumn.Beside,
        });
      }
    }
  }

  private async sendState(): Promise<void> {
    const { file, document } = this;
    const { version } = document;
    const view = await this.worker.calls.viewRuleFile(file);
    if (version !== document.version) return; // A newer state is on its way.
    this.send({
      type: "state",
      state: {
        ...view,
        version,
        path: file.path.replace(homedir() + sep, `~${sep}`),
        isDirty: document.isDirty,
        route: this.connection.route,
      },
    });
  }

  /** Saves too, because a rule that is only in the editor's buffer would look live and never fire. */
  private async apply(change: RuleChange, version: number): Promise<void> {
    const { document } = this;
    const edit = await this.worker.calls.editForChange(this.file, change);
    const workspaceEdit = new vscode.WorkspaceEdit();
    workspaceEdit.replace(document.uri, rangeIn(document, edit), edit.text);
    if (version !== document.version || !(await vscode.workspace.applyEdit(workspaceEdit))) {
      throw new InputError("The file changed in the meantime, so nothing was written. Please try again.");
    }
    this.send({ type: "changed" });
    if (!(await document.save()) && document.isDirty) throw new InputError("The file could not be saved.");
  }
}
