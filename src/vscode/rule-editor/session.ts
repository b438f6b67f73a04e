import { homedir } from "node:os";
import { sep } from "node:path";
import * as vscode from "vscode";
import type { Destination, FromPage, PreviewRequest, ToPage } from "../../editor/messages";
import { readPageMessage } from "../../editor/page-message";
import { InputError, messageOf } from "../../engine/limits";
import { ensureRuleFile } from "../../runtime/rules/starter-file";
import type { Connection } from "../connection/connection";
import { oneAtATime } from "../one-at-a-time";
import { rangeIn } from "../ranges";
import { openRuleFile, placeOf } from "../rule-files";
import type { WorkerClient } from "../worker/client";
import { ReplayRun } from "./replay-run";
import { trustOwnSaves } from "./trust-own-saves";

/** Joins one open rule file to its page. The document is the only copy of the rules. */
export class EditorSession implements vscode.Disposable {
  private readonly listeners: vscode.Disposable;
  private readonly replay = new ReplayRun((message) => this.send(message));
  private readonly refresh = oneAtATime(() => this.attempt(() => this.sendState()));
  private readonly watch = oneAtATime(() => this.attempt(() => this.sendActivity()));
  private sent: { stamp?: string; activity?: string } = {};
  private isReady = false;
  private destination?: Destination;

  constructor(
    readonly document: vscode.TextDocument,
    private readonly panel: vscode.WebviewPanel,
    private readonly worker: WorkerClient,
    private readonly connection: Connection,
  ) {
    const refreshIfOurs = (changed: vscode.TextDocument): void => {
      if (changed === document) this.refresh();
    };
    this.listeners = vscode.Disposable.from(
      panel.webview.onDidReceiveMessage((message) =>
        this.attempt(() => this.receive(readPageMessage(message))),
      ),
      vscode.workspace.onDidChangeTextDocument((event) => refreshIfOurs(event.document)),
      vscode.workspace.onDidSaveTextDocument(refreshIfOurs),
      vscode.workspace.onDidGrantWorkspaceTrust(this.refresh),
      connection.onDidCheck(() => panel.visible && this.isReady && this.watch()),
      trustOwnSaves(document, worker, connection.configDir),
      this.replay,
    );
  }

  dispose(): void {
    this.isReady = false;
    this.listeners.dispose();
  }

  show(destination: Destination): void {
    if (this.isReady) this.send({ type: "show", destination });
    else this.destination = destination;
  }

  private async attempt(work: () => Promise<unknown>): Promise<void> {
    await work().catch((error: unknown) => this.send({ type: "error", message: messageOf(error) }));
  }

  private send(message: ToPage): void {
    if (this.isReady) void this.panel.webview.postMessage(message);
  }

  private async receive(message: FromPage): Promise<unknown> {
    const { document, worker, connection } = this;
    const run = vscode.commands.executeCommand;
    switch (message.type) {
      case "ready":
        return this.start();
      case "preview":
        return this.preview(message.id, message.request);
      case "change":
        return this.apply(message);
      case "save":
        return this.save();
      case "replay":
        return this.replay.start(openRuleFile(document, connection.configDir), message);
      case "cancelReplay":
        return this.replay.cancel();
      case "connect":
        return run("copydesk.connect");
      case "diagnose":
        return run("copydesk.doctor");
      case "manageTrust":
        return run("workbench.trust.manage");
      case "trust":
        if (!vscode.workspace.isTrusted) throw new InputError("This window is in Restricted Mode.");
        await worker.calls.trust(placeOf(document, connection.configDir), message.hash);
        return this.watch();
      case "openLayer": {
        const { layers } = await worker.calls.layersAround(placeOf(document, connection.configDir));
        const target = layers.find(({ layer }) => layer === message.layer);
        if (!target) return undefined;
        await ensureRuleFile(target.path, target.layer);
        return run("copydesk.editRules", vscode.Uri.file(target.path));
      }
      case "openText": {
        const line = (message.line ?? 1) - 1;
        const selection = new vscode.Range(line, 0, line, 0);
        return vscode.window.showTextDocument(document, { selection, viewColumn: vscode.ViewColumn.Beside });
      }
    }
  }

  private async start(): Promise<void> {
    [this.isReady, this.sent] = [true, {}];
    this.send({ type: "schemas", json: await this.worker.calls.formSchemas() });
    await this.sendActivity();
    if (this.destination) this.send({ type: "show", destination: this.destination });
    this.destination = undefined;
  }

  private async sendState(): Promise<void> {
    const { document, worker } = this;
    const { version } = document;
    const file = openRuleFile(document, this.connection.configDir);
    const view = await worker.calls.viewRuleFile(file);
    if (version !== document.version) return; // A newer state is on its way.
    const path = file.path.replace(homedir() + sep, `~${sep}`);
    const isRestricted = !vscode.workspace.isTrusted;
    this.send({ type: "state", view, document: { version, path, isDirty: document.isDirty, isRestricted } });
    this.send({ type: "examples", scores: await worker.calls.exampleScores(file) });
  }

  private async sendActivity(): Promise<void> {
    const { stamp, activity } = await this.worker.calls.poll(
      placeOf(this.document, this.connection.configDir),
    );
    const before = this.sent;
    this.sent = { stamp, activity: JSON.stringify(activity) };
    if (stamp !== before.stamp) this.refresh();
    if (this.sent.activity !== before.activity) this.send({ type: "activity", activity });
  }

  /** The page waits for an answer before it asks again, so it gets one even on a failure. */
  private async preview(id: number, request: PreviewRequest): Promise<void> {
    const file = openRuleFile(this.document, this.connection.configDir);
    try {
      this.send({ type: "preview", id, preview: await this.worker.calls.previewRules(file, request) });
    } catch (error) {
      this.send({ type: "preview", id });
      throw error;
    }
  }

  private async apply({ id, version, changes, saves }: Extract<FromPage, { type: "change" }>): Promise<void> {
    const { document } = this;
    const stale = new InputError(
      "The file changed in the meantime, so nothing was written. Please try again.",
    );
    if (version !== document.version) throw stale;
    const edit = await this.worker.calls.editFor(document.getText(), changes);
    if (version !== document.version) throw stale;
    const workspaceEdit = new vscode.WorkspaceEdit();
    workspaceEdit.replace(document.uri, rangeIn(document, edit), edit.text);
    if (changes.length > 0 && !(await vscode.workspace.applyEdit(workspaceEdit))) throw stale;
    this.send({ type: "changed", id });
    if (saves) await this.save();
  }

  private async save(): Promise<void> {
    if (!(await this.document.save()) && this.document.isDirty)
      throw new InputError("The file could not be saved.");
  }
}
