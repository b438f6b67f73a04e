import * as vscode from "vscode";
import type { Overview } from "../../editor/service/rule-editing";
import { timeAgo } from "../../editor/time-ago";
import type { RuleStatus } from "./rule-status";
import { summarize } from "./summary";

const MOST_LISTED = 12;
const ICONS = { full: "pass", partial: "warning", none: "circle-slash" } as const;

/** Shows whether the rules are on, and on hover what each one covers and when it last fired. */
export function registerStatusItem(status: RuleStatus): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("copydesk.status", vscode.StatusBarAlignment.Right, 50);
  item.name = "Copydesk Status";
  return vscode.Disposable.from(
    item,
    status.onDidRead((overview) => render(item, overview)),
  );
}

function render(item: vscode.StatusBarItem, overview: Overview): void {
  const summary = summarize(overview);
  const label = `Copydesk: ${summary.text}`;
  const text = `$(${summary.icon}) ${label}`;
  const tooltip = new vscode.MarkdownString("", true).appendText(summary.detail);
  // `appendText` writes spaces that do not break, so a long line would wrap in the middle of a word.
  tooltip.value = tooltip.value.replaceAll("&nbsp;", " ");
  if (overview.route) listEntries(tooltip, overview);
  // Setting either again would close an open hover.
  if (item.text === text && (item.tooltip as vscode.MarkdownString).value === tooltip.value) return;
  Object.assign(item, { text, tooltip, command: summary.click, accessibilityInformation: { label } });
  item.show();
}

function listEntries(tooltip: vscode.MarkdownString, { entries }: Overview): void {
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
