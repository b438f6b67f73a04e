import * as vscode from "vscode";
import { describeDiagnosis } from "../../runtime/doctor/report";
import { registerCommand } from "../commands";
import { showNotice } from "../notices";
import { currentFolder } from "../rule-files";
import type { WorkerClient } from "../worker/client";
import { diagnosisNotice } from "./diagnosis-notice";

/** `copydesk doctor`, with buttons in place of commands to type. */
export function registerConnectionCheck(
  worker: WorkerClient,
  configDir: string,
  log: vscode.LogOutputChannel,
): vscode.Disposable {
  async function check(repairs: boolean): Promise<void> {
    const target = { configDir, client: clientProgram(), folder: currentFolder() ?? configDir };
    const diagnosis = await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Notification, title: "Copydesk is checking the connection…" },
      () => worker.calls.diagnose(target, repairs),
    );
    log.info(["The connection:", ...describeDiagnosis(diagnosis)].join("\n"));
    showNotice(diagnosisNotice(diagnosis, repairs));
  }

  const asUri = (path: unknown): vscode.Uri | undefined =>
    typeof path === "string" ? vscode.Uri.file(path) : undefined;
  return vscode.Disposable.from(
    registerCommand("copydesk.doctor", (repairs) => check(repairs === true)),
    registerCommand("copydesk.showLog", () => log.show()),
    registerCommand("copydesk.openFile", (path) =>
      vscode.commands.executeCommand("vscode.open", asUri(path)),
    ),
    registerCommand("copydesk.openRuleFile", (path) =>
      vscode.commands.executeCommand("copydesk.editRules", asUri(path)),
    ),
  );
}

/** Claude Code's program, without the flags that the setting may add. */
export function clientProgram(): string {
  return vscode.workspace
    .getConfiguration("copydesk")
    .get("claudeCommand", "claude")
    .replace(/\s+-.*/, "");
}
