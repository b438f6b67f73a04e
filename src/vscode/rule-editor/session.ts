import { homedir } from "node:os";
import { sep } from "node:path";
import * as vscode from "vscode";
import type { Destination, FromPage, ToPage } from "../../editor/messages";
import { readPageMessage } from "../../editor/page-message";
import { messageOf } from "../../engine/limits";
import { oneAtATime } from "../one-at-a-time";
import { openRuleFile, placeOf } from "../rule-files";
import { DocumentSaver } from "./document-saver";
import { act, type EditorServices } from "./page-actions";
import { ReplayRun } from "./replay-run";

/** Joins one open rule file to its page. The document is the only copy of the rules. */
export class EditorSession implements vscode.Disposable {
  private readonly listeners: vscode.Disposable;
  private readonly saver: DocumentSaver;
  private readonly replay = new ReplayRun((message) => this.send(message));
  private readonly refresh = oneAtATime(() => this.attempt(() => this.sendStateAndScores()));
  private readonly watch = oneAtATime(() => this.attempt(() => this.sendActivity()));
  private sent: { stamp?: string; activity?: string } = {};
  private isReady = false;
  /** Between an edit and its save, the document is in a state that the page need not flash up. */
  private isSaving = false;
  private destination?: Destination;

  constructor(
    readonly document: vscode.TextDocument,
    panel: vscode.WebviewPanel,
    private readonly services: EditorServices,
    private readonly webview = panel.webview,
  ) {
    const { worker, connection } = services;
    this.saver = new DocumentSaver(document, worker, connection.configDir);
    this.listeners = vscode.Disposable.from(
      webview.onDidReceiveMessage((message) => this.attempt(() => this.receive(readPageMessage(message)))),
      vscode.workspace.onDidChangeTextDocument(({ document: changed, reason }) => {
        if (changed !== document) return;
        // Undo and Redo in the page are saved at once, as its other changes are.
        if (reason !== undefined && panel.active) void this.saving();
        else this.refresh();
      }),
      vscode.workspace.onDidSaveTextDocument((saved) => saved === document && this.refresh()),
      vscode.workspace.onDidGrantWorkspaceTrust(this.refresh),
      connection.onDidCheck(() => panel.visible && this.isReady && this.watch()),
      this.saver,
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
    if (this.isReady) void this.webview.postMessage(message);
  }

  private get formsKey(): string {
    return `open forms of ${this.document.uri.toString()}`;
  }

  private async receive(message: FromPage): Promise<unknown> {
    const { document, services, saver } = this;
    switch (message.type) {
      case "ready":
        return this.start();
      case "keep":
        return services.storage.update(this.formsKey, message.json);
      case "change":
        return this.saving(() => saver.change(message.changes, message.version), true);
      case "undo":
        return this.saving(() => saver.undo());
      case "save":
        return this.saving();
      case "replay":
        return this.replay.start(openRuleFile(document, services.connection.configDir), message);
      case "cancelReplay":
        return this.replay.cancel();
      default:
        await act(message, document, services, (answer) => this.send(answer));
        return message.type === "trust" && this.watch();
    }
  }

  private async start(): Promise<void> {
    const { worker, storage } = this.services;
    [this.isReady, this.sent] = [true, {}];
    this.send({ type: "start", schemas: await worker.calls.formSchemas(), kept: storage.get(this.formsKey) });
    await this.sendActivity();
    if (this.destination) this.send({ type: "show", destination: this.destination });
    this.destination = undefined;
  }

  /** Makes an edit and saves it. With `answers`, the page is told how that went, once it has the new state. */
  private async saving(edit?: () => Promise<void>, answers = false): Promise<void> {
    const outcome = { isEdited: false, failure: undefined as unknown };
    this.isSaving = true;
    try {
      await edit?.();
      outcome.isEdited = true;
      await this.saver.save();
    } catch (error) {
      outcome.failure = error;
    }
    this.isSaving = false;
    await this.attempt(() => this.sendState());
    if (answers)
      this.send({ type: "changed", version: outcome.isEdited ? this.document.version : undefined });
    if (outcome.failure) this.send({ type: "error", message: messageOf(outcome.failure) });
    await this.attempt(() => this.sendScores());
  }

  /** Says whether it was sent. If not, a newer state is on its way. */
  private async sendState(): Promise<boolean> {
    const { document } = this;
    const { version, isDirty } = document;
    const file = openRuleFile(document, this.services.connection.configDir);
    const view = await this.services.worker.calls.viewRuleFile(file);
    if (this.isSaving || version !== document.version || isDirty !== document.isDirty) return false;
    const path = file.path.replace(homedir() + sep, `~${sep}`);
    this.send({
      type: "state",
      view,
      document: { version, path, isDirty, isRestricted: !vscode.workspace.isTrusted },
    });
    return true;
  }

  private async sendStateAndScores(): Promise<void> {
    if (!this.isSaving && (await this.sendState())) await this.sendScores();
  }

  private async sendScores(): Promise<void> {
    const { worker, connection } = this.services;
    this.send({
      type: "examples",
      scores: await worker.calls.exampleScores(openRuleFile(this.document, connection.configDir)),
    });
  }

  private async sendActivity(): Promise<void> {
    const { worker, connection } = this.services;
    const { stamp, activity } = await worker.calls.poll(placeOf(this.document, connection.configDir));
    const before = this.sent;
    this.sent = { stamp, activity: JSON.stringify(activity) };
    if (stamp !== before.stamp) this.refresh();
    if (this.sent.activity !== before.activity) this.send({ type: "activity", activity });
  }
}
