import * as vscode from "vscode";
import { timeAgo } from "../../editor/time-ago";
import { asMarkdown } from "../markdown-text";
import type { RuleStatus, Status } from "./rule-status";
import { summarize } from "./summary";

const MOST_LISTED = 12;
const ICONS = { full: "pass", partial: "warning", none: "circle-slash" } as const;

/** Shows whether the rules are on, and on hover what each one covers and when it last fired. */
export function registerStatusItem(status: RuleStatus): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("copydesk.status", vscode.StatusBarAlignment.Right, 50);
  item.name = "Copydesk Status";
  return vscode.Disposable.from(
    item,
    status.onDidRead((latest) => render(item, latest)),
  );
}

function render(item: vscode.StatusBarItem, status: Status): void {
  const summary = summarize(status);
  const label = `Copydesk: ${summary.text}`;
  const text = `$(${summary.icon}) ${label}`;
  const tooltip = new vscode.MarkdownString(asMarkdown(summary.detail), true);
  if (status.route) listEntries(tooltip, status);
  // Setting either again would close an open hover.
  if (item.text === text && (item.tooltip as vscode.MarkdownString).value === tooltip.value) return;
  Object.assign(item, { text, tooltip, command: summary.click, accessibilityInformation: { label } });
  item.show();
}

function listEntries(tooltip: vscode.MarkdownString, { entries }: Status): void {
  const latestFirst = entries.toSorted((a, b) => (b.lastFired ?? "").localeCompare(a.lastFired ?? ""));
  for (const { id, reach, lastFired } of latestFirst.slice(0, MOST_LISTED)) {
    // In a code span, a name cannot become a link or an icon.
    const name = id.slice(0, 60).replace(/[`\s]|\$(?=\()/g, " ");
    tooltip.appendMarkdown(
      `\n\n$(${ICONS[reach.level]}) \`${name}\` ${lastFired ? `fired ${timeAgo(lastFired)}` : "has not fired"}  \n${reach.text}`,
    );
  }
  if (entries.length > MOST_LISTED) tooltip.appendMarkdown(`\n\nAnd ${entries.length - MOST_LISTED} more.`);
}
