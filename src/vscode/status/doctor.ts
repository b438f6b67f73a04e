import * as vscode from "vscode";
import { describeDiagnosis } from "../../runtime/doctor/report";
import { registerCommand, withoutLinks } from "../commands";
import { currentFolder } from "../rule-files";
import type { WorkerClient } from "../worker/client";

const FIX = "Fix Problems";

/** `copydesk doctor`, for those who have only the extension. */
export function registerDoctor(
  worker: WorkerClient,
  configDir: string,
  log: vscode.LogOutputChannel,
): vscode.Disposable {
  async function examine(fixes: boolean, isQuiet: boolean): Promise<void> {
    const client = vscode.workspace
      .getConfiguration("copydesk")
      .get("claudeCommand", "claude")
      .replace(/\s+-.*/, "");
    const target = { configDir, client, folder: currentFolder() ?? configDir };
    const diagnosis = await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Window, title: "Checking Copydesk's connection" },
      () => worker.calls.diagnose(target, fixes),
    );
    const lines = describeDiagnosis(diagnosis);
    log.info(["The connection:", ...lines].join("\n"));
    const [problem] = diagnosis.problems;
    if (isQuiet && !problem?.code.startsWith("silent-")) return;
    const [untested] = diagnosis.untested;
    const seen = untested
      ? `Copydesk could not try ${untested}`
      : `Copydesk found no problem. ${diagnosis.summary.join(". ")}`;
    const choice = problem
      ? vscode.window.showWarningMessage(
          `Copydesk: ${withoutLinks(problem.message)}`,
          ...(fixes ? [] : [FIX]),
          "Show All",
        )
      : vscode.window.showInformationMessage(withoutLinks(seen), "Show All");
    void choice.then((chosen) =>
      chosen === FIX ? vscode.commands.executeCommand("copydesk.doctor", true) : chosen && log.show(),
    );
  }
  return registerCommand("copydesk.doctor", (mode) => examine(mode === true, mode === "quiet"));
}
