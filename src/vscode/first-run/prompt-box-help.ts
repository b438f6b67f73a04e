import type * as vscode from "vscode";
import { connectedRoutes } from "../../agents/claude/install/connection";
import { userRuleFile } from "../../runtime/protocol/places";
import { BUTTONS } from "../buttons";
import { registerCommand } from "../commands";
import { type Notice, showNotice } from "../notices";
import { assertSaved, currentFolder } from "../rule-files";
import type { WorkerClient } from "../worker/client";
import { reachMilestone } from "./walkthrough";

const NOTICES: Readonly<Record<"mod" | "bridge" | "none", Notice>> = {
  mod: {
    message:
      "New Claude Code sessions show a token count, typo fixes and earlier prompts as you type. To switch them off, open the Settings tab of your rules.",
    buttons: [BUTTONS.rules],
  },
  bridge: {
    isWarning: true,
    message:
      'Typing help is switched on, but hooks in settings.json cannot show it in Claude Code. Set "copydesk.route" to "mod", and connect again.',
    buttons: [BUTTONS.routeSetting],
  },
  none: {
    message: "Typing help is switched on. It appears in Claude Code once you connect.",
    buttons: [BUTTONS.connect],
  },
};

const OVERRIDDEN: Notice = {
  isWarning: true,
  message: `Typing help is switched on in your own rule file. In this project, "assist" in the project's rule file decides instead.`,
};

export function registerPromptBoxHelp(worker: WorkerClient, configDir: string): vscode.Disposable {
  return registerCommand("copydesk.turnOnPromptBoxHelp", async () => {
    assertSaved([userRuleFile(configDir)]);
    const isOnHere = await worker.calls.turnOnPromptBoxHelp(configDir, currentFolder() ?? configDir);
    reachMilestone("promptBoxHelp");
    const [route = "none"] = await connectedRoutes(configDir, currentFolder());
    showNotice(isOnHere ? NOTICES[route] : OVERRIDDEN);
  });
}
