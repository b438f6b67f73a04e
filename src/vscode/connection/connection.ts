import * as vscode from "vscode";
import type { ClaudeRoute } from "../../agents/claude/capabilities";
import { connectedRoutes } from "../../agents/claude/install/connection";
import { claudeInstaller } from "../../agents/claude/installer";
import { INSTALLERS } from "../../agents/installers";
import { adoptInstallation, connectAgent, disconnectAgents } from "../../runtime/install/lifecycle";
import { rememberConfigDir, THIS_EDITOR } from "./config-dirs";

const POLL_MS = 2000;

/** Whether a route into Claude Code is installed, by this window, by another or by the command line. */
export class Connection implements vscode.Disposable {
  isInstalled = false;

  private readonly checked = new vscode.EventEmitter<void>();
  /** Fires after every look at the config folder, changed or not. */
  readonly onDidCheck = this.checked.event;

  // The files may not exist yet, nor their folder, which rules out a watcher.
  private readonly timer = setInterval(() => void this.refresh(), POLL_MS);

  constructor(
    readonly configDir: string,
    log: vscode.LogOutputChannel,
  ) {
    void adoptInstallation(INSTALLERS, configDir, THIS_EDITOR)
      .catch((error: unknown) => log.error("The installed copy of Copydesk could not be updated.", error))
      .then(() => Promise.all([this.refresh(), rememberConfigDir(configDir)]));
  }

  async connect(route: ClaudeRoute): Promise<void> {
    await connectAgent(claudeInstaller, this.configDir, THIS_EDITOR, { route });
    await this.refresh();
  }

  async disconnect(): Promise<void> {
    await disconnectAgents(INSTALLERS, this.configDir, [claudeInstaller]);
    await this.refresh();
  }

  dispose(): void {
    clearInterval(this.timer);
    this.checked.dispose();
  }

  private async refresh(): Promise<void> {
    this.isInstalled = (await connectedRoutes(this.configDir)).length > 0;
    this.checked.fire();
  }
}
