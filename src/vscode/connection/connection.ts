import * as vscode from "vscode";
import { claudeInstaller } from "../../agents/claude/installer";
import { AGENTS, INSTALLERS, type KnownAgent } from "../../agents/installers";
import { adoptInstallation, connectAgent, disconnectAgents } from "../../runtime/install/lifecycle";
import { rememberConfigDir, THIS_EDITOR } from "./config-dirs";

const POLL_MS = 2000;

export const isClaude = ({ installer }: KnownAgent): boolean => installer === claudeInstaller;

export function titlesOf(agents: readonly KnownAgent[]): string {
  return new Intl.ListFormat("en-GB").format(agents.map(({ title }) => title));
}

/** Which agents are connected, by this window, by another or by the command line. */
export class Connection implements vscode.Disposable {
  agents: readonly KnownAgent[] = [];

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

  get isInstalled(): boolean {
    return this.agents.length > 0;
  }

  /** It gives what to tell the user. */
  async connect({ installer }: KnownAgent, route?: string): Promise<string[]> {
    const lines = await connectAgent(installer, this.configDir, THIS_EDITOR, { route });
    await this.refresh();
    return lines;
  }

  async disconnect({ installer }: KnownAgent): Promise<void> {
    await disconnectAgents(INSTALLERS, this.configDir, [installer]);
    await this.refresh();
  }

  async refresh(): Promise<readonly KnownAgent[]> {
    const routes = await Promise.all(
      AGENTS.map(({ installer }) => installer.installedRoutes(this.configDir)),
    );
    this.agents = AGENTS.filter((_, i) => routes[i]?.length);
    this.checked.fire();
    return this.agents;
  }

  dispose(): void {
    clearInterval(this.timer);
    this.checked.dispose();
  }
}
