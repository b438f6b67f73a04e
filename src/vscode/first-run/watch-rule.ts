import * as vscode from "vscode";
import { routeStatus } from "../../agents/claude/doctor/obstacles";
import { quote } from "../../engine/text/quote";
import { BUTTONS } from "../buttons";
import { registerCommand } from "../commands";
import { showNotice } from "../notices";
import { currentFolder } from "../rule-files";
import type { RuleStatus } from "../status/rule-status";
import type { WorkerClient } from "../worker/client";
import type { Demonstration } from "../worker/first-run";
import { reachMilestone } from "./walkthrough";

const ADD_SAMPLE = {
  title: "Add the Sample Rule",
  command: BUTTONS.watch.command,
  arguments: ["with a sample"],
};

/** Has Claude Code write a sentence that breaks one of the user's rules, and says when the rule has fired. */
export function registerWatchRule(
  worker: WorkerClient,
  status: RuleStatus,
  configDir: string,
): vscode.Disposable {
  let watching: vscode.Disposable | undefined;

  function watchFor({ rule, before, after }: Demonstration): void {
    const startedAt = Date.now();
    watching?.dispose();
    watching = status.onDidRead(({ entries }) => {
      const { lastFired } = entries.find(({ list, id }) => list === "rules" && id === rule) ?? {};
      if (!lastFired || Date.parse(lastFired) < startedAt) return;
      watching?.dispose();
      reachMilestone("sawRuleWork");
      showNotice({
        message: `Your rule ${quote(rule)} fired. It turns ${quote(before)} into ${quote(after)}`,
        buttons: [BUTTONS.activity],
      });
    });
  }

  async function demonstrate(addsSample: boolean): Promise<unknown> {
    const folder = currentFolder() ?? configDir;
    if (!(await routeStatus(configDir, folder)).route)
      return vscode.commands.executeCommand(BUTTONS.check.command);
    if (addsSample) await worker.calls.addSampleRule(configDir);
    const demonstration = await worker.calls.findDemonstration(configDir, folder);
    if (!demonstration)
      return showNotice({
        message:
          'None of your rules replaces words in a reply, which is the safe thing to try. Add a rule that replaces "utilize" with "use"? You can delete it afterwards.',
        buttons: [ADD_SAMPLE],
      });
    watchFor(demonstration);
    return askClaudeToRepeat(demonstration.before);
  }

  return vscode.Disposable.from(
    registerCommand(BUTTONS.watch.command, (choice) => demonstrate(choice === ADD_SAMPLE.arguments[0])),
    { dispose: () => void watching?.dispose() },
  );
}

function askClaudeToRepeat(sentence: string): void {
  const client = vscode.workspace.getConfiguration("copydesk").get("claudeCommand", "claude");
  const terminal = vscode.window.createTerminal("Claude Code");
  terminal.show();
  // Rules leave quotations and code alone.
  terminal.sendText(`${client} "Repeat this exactly, as plain text with no quotation marks: ${sentence}"`);
}
