import * as vscode from "vscode";
import { findConfigDir } from "../runtime/config-dir";
import { registerConnectionCheck } from "./connection/check";
import { registerConnectionCommands } from "./connection/commands";
import { Connection } from "./connection/connection";
import { addCommandToTerminals } from "./connection/terminal-path";
import { registerEnforceCommand } from "./enforce/command";
import { MarkedFiles } from "./enforce/marked-files";
import { registerInstructionMarks } from "./enforce/marks";
import { registerPromptBoxHelp } from "./first-run/prompt-box-help";
import { registerWalkthrough } from "./first-run/walkthrough";
import { registerWatchRule } from "./first-run/watch-rule";
import { WindowHost } from "./host/window-host";
import { registerRuleEditor } from "./rule-editor/provider";
import { registerRuleDiagnostics } from "./rule-text/diagnostics";
import { registerSendPrompt } from "./send/send-prompt";
import { RuleStatus } from "./status/rule-status";
import { registerStatusItem } from "./status/status-item";
import { registerCompletionList } from "./typing/completion-list";
import { registerRecall } from "./typing/recall";
import { registerTyping } from "./typing/typing";
import { WorkerClient } from "./worker/client";

let host: WindowHost | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const { subscriptions } = context;
  const log = vscode.window.createOutputChannel("Copydesk", { log: true });
  const connection = new Connection(findConfigDir(), log);
  // The host, typing and the rule editor each have a worker, so that none waits for another. Each starts on first use.
  const [typing, editing] = [new WorkerClient(), new WorkerClient()];
  host = new WindowHost(connection, log);
  const status = new RuleStatus(host.worker, connection);
  const markedFiles = new MarkedFiles(editing, connection.configDir, status);
  addCommandToTerminals(context);

  subscriptions.push(
    registerConnectionCommands(connection),
    registerTyping(typing, connection.configDir, log),
    registerCompletionList(typing, connection.configDir),
    registerRecall(typing, connection.configDir),
    registerSendPrompt(),
    registerRuleEditor(editing, connection, context),
    registerRuleDiagnostics(editing, connection.configDir),
    registerStatusItem(status),
    registerConnectionCheck(editing, connection.configDir, log),
    registerWalkthrough(context, status),
    registerPromptBoxHelp(editing, connection.configDir),
    registerWatchRule(editing, status, connection.configDir),
    registerEnforceCommand(connection.configDir, status, context.extensionUri),
    registerInstructionMarks(markedFiles),
    markedFiles,
    status,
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
