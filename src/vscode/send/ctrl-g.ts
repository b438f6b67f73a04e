import * as vscode from "vscode";
import type { ClientTerminals } from "./client-terminals";

/**
 * On Linux and Windows, VS Code takes Ctrl+G in a terminal for Go to Recent Directory, which is of use only at
 * a shell's prompt. Anywhere else, a key binding passes it on, and Claude Code opens its prompt in the editor.
 */
export function registerCtrlG(terminals: ClientTerminals): vscode.Disposable {
  if (process.platform === "darwin") return vscode.Disposable.from();
  const busy = new WeakSet<vscode.Terminal>();
  let latest = 0;

  async function refresh(): Promise<void> {
    const serial = ++latest;
    const terminal = vscode.window.activeTerminal;
    const seemsIdle = terminal?.shellIntegration !== undefined && !busy.has(terminal);
    // Claude Code may have been started before this window was reloaded.
    const isAtPrompt = seemsIdle && (await terminals.find().catch(() => undefined))?.terminal !== terminal;
    if (serial === latest)
      await vscode.commands.executeCommand("setContext", "copydesk.shellAtPrompt", isAtPrompt);
  }

  function track(isBusy: boolean): (event: { readonly terminal: vscode.Terminal }) => Promise<void> {
    return ({ terminal }) => {
      if (isBusy) busy.add(terminal);
      else busy.delete(terminal);
      return refresh();
    };
  }

  void refresh();
  return vscode.Disposable.from(
    vscode.window.onDidChangeActiveTerminal(refresh),
    vscode.window.onDidChangeTerminalShellIntegration(refresh),
    vscode.window.onDidStartTerminalShellExecution(track(true)),
    vscode.window.onDidEndTerminalShellExecution(track(false)),
  );
}
