import type { Command } from "vscode";

/** The commands that notifications and the status bar offer. */
export const BUTTONS = {
  connect: { title: "Connect", command: "copydesk.connect" },
  check: { title: "Check Connection", command: "copydesk.doctor" },
  fix: { title: "Fix Problems", command: "copydesk.doctor", arguments: [true] },
  enforce: { title: "Enforce My CLAUDE.md", command: "copydesk.enforceInstructions" },
  packs: { title: "Pick Packs", command: "copydesk.pickPacks" },
  rules: { title: "Edit Rules", command: "copydesk.editRules" },
  activity: { title: "Show Activity", command: "copydesk.showActivity" },
  watch: { title: "Watch a Rule Work", command: "copydesk.watchRule" },
  report: { title: "Show Report", command: "copydesk.showLog" },
  clientSetting: settingButton("Set Claude Code's Command", "copydesk.claudeCommand"),
  routeSetting: settingButton("Open the Setting", "copydesk.route"),
} satisfies Record<string, Command>;

export function openFileButton(path: string): Command {
  return { title: "Open File", command: "copydesk.openFile", arguments: [path] };
}

export function ruleFileButton(title: string, path: string | undefined): Command {
  return { title, command: "copydesk.openRuleFile", arguments: [path] };
}

function settingButton(title: string, setting: string): Command {
  return { title, command: "workbench.action.openSettings", arguments: [setting] };
}
