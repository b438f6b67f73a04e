import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import { registerCommand } from "../commands";
import type { RuleStatus } from "../status/rule-status";

const RETRY_MS = 100;
const MOST_ATTEMPTS = 60;

/** The context keys that tick the walkthrough's steps. A step is done by its result, and not by a click on its button. */
export type Milestone = "connected" | "enforced" | "promptBoxHelp" | "sawRuleWork";

export function reachMilestone(milestone: Milestone): void {
  void vscode.commands.executeCommand("setContext", `copydesk.${milestone}`, true);
}

export function registerWalkthrough(context: vscode.ExtensionContext, status: RuleStatus): vscode.Disposable {
  const open = (): Promise<void> => openWalkthrough(`${context.extension.id}#start`);
  const opensByItself = vscode.workspace
    .getConfiguration("workbench.welcomePage.walkthroughs")
    .get<boolean>("openOnInstall", true);
  if (opensByItself)
    void isFirstRun(context.globalStorageUri.fsPath).then((isFirst) => (isFirst ? open() : undefined));

  const connecting = status.onDidRead(({ route }) => {
    if (!route) return;
    reachMilestone("connected");
    connecting.dispose();
  });
  return vscode.Disposable.from(connecting, registerCommand("copydesk.getStarted", open));
}

/** VS Code registers walkthroughs a moment after it first needs one, and until then opens its own in their place. */
async function openWalkthrough(id: string): Promise<void> {
  for (let attempt = 0; attempt < MOST_ATTEMPTS && !(await isRegistered(id)); attempt++)
    await sleep(RETRY_MS);
  await vscode.commands.executeCommand("workbench.action.openWalkthrough", id);
}

/** No API says so, but this command fails for an unknown step. The manifest has a hidden step for it. */
function isRegistered(id: string): Thenable<boolean> {
  return vscode.commands.executeCommand("welcome.markStepIncomplete", `${id}#hidden`).then(
    () => true,
    () => false,
  );
}

/** True for one window, once. Windows that start together would each read `globalState` before any had written it. */
async function isFirstRun(storage: string): Promise<boolean> {
  try {
    await mkdir(storage, { recursive: true });
    await writeFile(join(storage, "walkthrough-opened"), "", { flag: "wx" });
    return true;
  } catch {
    return false;
  }
}
