import * as vscode from "vscode";
import { findConfigDir } from "../claude/config-dir";
import { WorkerClient } from "../host/worker/client";
import { Connection } from "./connection/connection";
import { registerConnectionCommands } from "./connection/commands";
import { WindowHost } from "./host/window-host";
import { registerRuleEditor } from "./rule-editor/provider";
import { registerSendPrompt } from "./send/send-prompt";
import { registerCompletionList } from "./typing/completion-list";
import { registerRecall } from "./typing/recall";
import { registerTyping } from "./typing/typing";

let host: WindowHost | undefined;

export function activate({ subscriptions, extensionUri }: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("Copydesk", { log: true });
  const connection = new Connection(findConfigDir(), log);
  // The host has a worker of its own, so that a reply never waits for a preview or a dictionary.
  const worker = new WorkerClient();
  host = new WindowHost(connection, log);

  subscriptions.push(
    registerConnectionCommands(connection),
    registerTyping(worker, connection.configDir, log),
    registerCompletionList(worker, connection.configDir),
    registerRecall(worker, connection.configDir),
    registerSendPrompt(),
    registerRuleEditor(worker, connection, extensionUri),
    connection,
    worker,
    log,
  );
}

/** VS Code waits for this, and not for disposables, so the socket is removed before the process ends. */
export function deactivate(): Promise<void> | undefined {
  return host?.stop();
}
