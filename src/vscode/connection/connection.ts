import * as vscode from "vscode";
import { connect, connectedRoutes, disconnect, upgradeConnection } from "../../claude/connection";
import { findHermesHome, hasHermesPlugin } from "../../host/hermes/home";
import type { ConnectedRoute } from "../../protocol/rule-editor";

const POLL_MS = 2000;

/** Which route Claude Code is connected through, whether this window, another or the command line chose it. */
export class Connection implements vscode.Disposable {
  route: ConnectedRoute | undefined;

  private readonly changed = new vscode.EventEmitter<void>();
  private readonly checked = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  /** Fires after every look at the config folder, changed or not. */
  readonly onDidCheck = this.checked.event;

  // The files may not exist yet, nor their folder, which rules out a watcher.
  private readonly timer = setInterval(() => void this.refresh(), POLL_MS);

  constructor(
    readonly configDir: string,
    log: vscode.LogOutputChannel,
  ) {
    void upgradeConnection(configDir)
      .catch((error: unknown) => log.error("The installed copy of Copydesk could not be updated.", error))
      .then(() => this.refresh());
  }

  async connect(route: ConnectedRoute): Promise<void> {
    await connect(this.configDir, route);
    await this.refresh();
  }

  async disconnect(): Promise<void> {
    // The Hermes plugin runs the same installed copy.
    await disconnect(this.configDir, hasHermesPlugin(findHermesHome()));
    await this.refresh();
  }

  dispose(): void {
    clearInterval(this.timer);
    this.changed.dispose();
    this.checked.dispose();
  }

  private async refresh(): Promise<void> {
    const [route] = await connectedRoutes(this.configDir);
    const isNew = route !== this.route;
    this.route = route;
    if (isNew) this.changed.fire();
    this.checked.fire();
  }
}
