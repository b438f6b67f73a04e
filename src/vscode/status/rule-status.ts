import * as vscode from "vscode";
import type { Overview } from "../../editor/service/rule-editing";
import type { Connection } from "../connection/connection";
import { oneAtATime } from "../one-at-a-time";
import { currentFolder } from "../rule-files";
import type { WorkerClient } from "../worker/client";

const NOT_CONNECTED: Overview = { entries: [], mistakes: 0, waitsForTrust: false };

/** Reads what is in force in the current folder, each time that the connection is looked at. */
export class RuleStatus implements vscode.Disposable {
  private readonly read = new vscode.EventEmitter<Overview>();
  readonly onDidRead = this.read.event;
  private readonly listener: vscode.Disposable;

  constructor(worker: WorkerClient, connection: Connection) {
    const refresh = oneAtATime(async () => {
      const { isInstalled, configDir } = connection;
      // Until something is connected, no worker starts for this.
      const overview = isInstalled
        ? await worker.calls.overview(configDir, currentFolder() ?? configDir).catch(() => undefined)
        : NOT_CONNECTED;
      if (overview) this.read.fire(overview);
    });
    this.listener = connection.onDidCheck(refresh);
  }

  dispose(): void {
    this.listener.dispose();
    this.read.dispose();
  }
}
