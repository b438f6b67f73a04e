import { existsSync } from "node:fs";
import * as vscode from "vscode";
import { messageOf } from "../../engine/limits";
import { withoutLinks } from "../commands";
import type { Connection } from "../connection/connection";
import { WorkerClient } from "../worker/client";

/** Answers Claude Code's events from this window, for as long as a route is connected. */
export class WindowHost {
  readonly worker = new WorkerClient({
    served: (path) => this.log.info(`Served ${path}`),
    notify: (notice) => void vscode.window.showInformationMessage(`Copydesk: ${withoutLinks(notice)}`),
  });
  private readonly listener: vscode.Disposable;
  private serving?: { readonly recordPath: string; readonly folders: string };
  private lastFailure?: string;
  private work = Promise.resolve();

  constructor(
    private readonly connection: Connection,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.listener = connection.onDidCheck(() => {
      this.work = this.work.then(() => this.reconcile()).catch((error: unknown) => this.report(error));
    });
  }

  async stop(): Promise<void> {
    this.listener.dispose();
    await this.work;
    await this.stopServing();
  }

  /** Also replaces a crashed worker, and a record that `disconnect` and `connect` removed between two looks. */
  private async reconcile(): Promise<void> {
    if (!this.connection.isInstalled) return this.stopServing();
    // A host runs handlers, which Restricted Mode forbids. Claude Code then uses another host.
    if (!vscode.workspace.isTrusted) return;
    const folders = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath);
    const { serving } = this;
    if (serving?.folders === folders.join("\n") && this.worker.isRunning && existsSync(serving.recordPath))
      return;
    const recordPath = await this.worker.calls.serve(this.connection.configDir, folders);
    this.serving = { recordPath, folders: folders.join("\n") };
    this.log.info("This window is serving Claude Code.");
  }

  private async stopServing(): Promise<void> {
    this.serving = undefined;
    if (this.worker.isRunning) await this.worker.calls.stopServing();
    await this.worker.dispose();
  }

  private report(error: unknown): void {
    const failure = (error as NodeJS.ErrnoException).code ?? messageOf(error);
    if (failure !== this.lastFailure)
      this.log.error(`This window cannot serve Claude Code: ${messageOf(error)}`);
    this.lastFailure = failure;
  }
}
