import * as vscode from "vscode";
import { findConfigDir } from "../runtime/config-dir";
import { registerConnectionCommands } from "./connection/commands";
import { Connection } from "./connection/connection";
import { WindowHost } from "./host/window-host";
import { registerRuleEditor } from "./rule-editor/provider";
import { registerRuleDiagnostics } from "./rule-text/diagnostics";
import { registerSendPrompt } from "./send/send-prompt";
import { registerDoctor } from "./status/doctor";
import { registerStatusItem } from "./status/status-item";
import { registerCompletionList } from "./typing/completion-list";
import { registerRecall } from "./typing/recall";
import { registerTyping } from "./typing/typing";
import { WorkerClient } from "./worker/client";

let host: WindowHost | undefined;

export function activate({ subscriptions, extensionUri }: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("Copydesk", { log: true });
  const connection = new Connection(findConfigDir(), log);
  // The host, typing and the rule editor each have a worker, so that none waits for another. Each starts on first use.
  const [typing, editing] = [new WorkerClient(), new WorkerClient()];
  host = new WindowHost(connection, log);

  subscriptions.push(
    registerConnectionCommands(connection),
    registerTyping(typing, connection.configDir, log),
    registerCompletionList(typing, connection.configDir),
    registerRecall(typing, connection.configDir),
    registerSendPrompt(),
    registerRuleEditor(editing, connection, extensionUri),
    registerRuleDiagnostics(editing, connection.configDir),
    registerStatusItem(host.worker, connection),
    registerDoctor(editing, connection.configDir, log),
    connection,
    typing,
    editing,
    log,
  );
}

/** VS Code waits for this, and not for disposables, so the socket is removed before the process ends. */
export function deactivate(): Promise<void> | undefined {
  return host?.stop();
}
