import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import { clientsOfShells, isInteractiveClient } from "../../agents/claude/client-process";

/** A terminal that runs Claude Code, with its processes or, where those are not known, its folder. */
export interface ClientTerminal {
  readonly terminal: vscode.Terminal;
  readonly pids?: readonly number[];
  readonly cwd?: string;
}

/** Finds the terminals in which Claude Code is waiting, so that a prompt never goes to a plain shell. */
export class ClientTerminals implements vscode.Disposable {
  /** What shell integration has reported, which is all there is to go by on Windows. */
  private readonly reported = new WeakSet<vscode.Terminal>();
  private readonly listeners = vscode.Disposable.from(
    vscode.window.onDidStartTerminalShellExecution(({ terminal, execution }) => {
      if (isInteractiveClient(execution.commandLine.value)) this.reported.add(terminal);
    }),
    vscode.window.onDidEndTerminalShellExecution(({ terminal }) => this.reported.delete(terminal)),
  );

  /** The active terminal if it is one of them, else the newest. */
  async find(): Promise<ClientTerminal | undefined> {
    const { terminals, activeTerminal } = vscode.window;
    const found: ClientTerminal[] =
      process.platform === "win32"
        ? terminals
            .filter((terminal) => this.reported.has(terminal))
            .map((terminal) => ({ terminal, cwd: terminal.shellIntegration?.cwd?.fsPath }))
        : await running(terminals);
    return found.find(({ terminal }) => terminal === activeTerminal) ?? found.at(-1);
  }

  dispose(): void {
    this.listeners.dispose();
  }
}

async function running(terminals: readonly vscode.Terminal[]): Promise<ClientTerminal[]> {
  if (terminals.length === 0) return [];
  // A terminal that has no process of its own may never say so.
  const giveUp = sleep(1000, undefined);
  const pids = await Promise.all(terminals.map((terminal) => Promise.race([terminal.processId, giveUp])));
  const clients = await clientsOfShells(pids);
  return terminals.flatMap((terminal, i) => (clients[i]?.length ? { terminal, pids: clients[i] } : []));
}
