import * as vscode from "vscode";
import type { Overview } from "../../editor/service/rule-editing";
import { type Connection, isClaude, titlesOf } from "../connection/connection";
import { oneAtATime } from "../one-at-a-time";
import { currentFolder } from "../rule-files";
import type { WorkerClient } from "../worker/client";

/** What is in force, and for which agents. The route and the obstacle are Claude Code's. */
export interface Status extends Overview {
  /** The other agents that are connected, as words. */
  readonly otherAgents?: string;
}

const NOT_CONNECTED: Status = { entries: [], mistakes: 0, waitsForTrust: false };

/** Reads what is in force in the current folder, each time that the connection is looked at. */
export class RuleStatus implements vscode.Disposable {
  latest = NOT_CONNECTED;

  private readonly read = new vscode.EventEmitter<Status>();
  readonly onDidRead = this.read.event;
  private readonly listener: vscode.Disposable;

  constructor(worker: WorkerClient, connection: Connection) {
    const refresh = oneAtATime(async () => {
      const { isInstalled, configDir } = connection;
      // Until something is connected, no worker starts for this.
      const overview = isInstalled
        ? await worker.calls.overview(configDir, currentFolder() ?? configDir).catch(() => undefined)
        : NOT_CONNECTED;
      if (!overview) return;
      const others = connection.agents.filter((agent) => !isClaude(agent));
      this.latest = others.length > 0 ? { ...overview, otherAgents: titlesOf(others) } : overview;
      this.read.fire(this.latest);
    });
    this.listener = connection.onDidCheck(refresh);
  }

  dispose(): void {
    this.listener.dispose();
    this.read.dispose();
  }
}
