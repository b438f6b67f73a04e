import * as vscode from "vscode";
import type { Overview } from "../../editor/service/rule-editing";
import { timeAgo } from "../../editor/time-ago";
import type { Connection } from "../connection/connection";
import { oneAtATime } from "../one-at-a-time";
import { currentFolder } from "../rule-files";
import type { WorkerClient } from "../worker/client";

const MOST_LISTED = 12;
const ICONS = { full: "pass", partial: "warning", none: "circle-slash" } as const;
const NOT_CONNECTED: Overview = { entries: [], mistakes: 0, waitsForTrust: false };

/** Shows the route, and on hover each rule's reach and when it last fired. */
export function registerStatusItem(worker: WorkerClient, connection: Connection): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("copydesk.status", vscode.StatusBarAlignment.Right, 50);
  item.name = "Copydesk Status";
  item.command = "copydesk.editRules";
  const refresh = oneAtATime(async () => {
    const { isInstalled, configDir } = connection;
    // Until a route is installed, no worker starts for this.
    const overview = isInstalled
      ? await worker.calls.overview(configDir, currentFolder() ?? configDir).catch(() => undefined)
      : NOT_CONNECTED;
    if (overview) render(item, overview);
  });
  return vscode.Disposable.from(item, connection.onDidCheck(refresh));
}

function render(item: vscode.StatusBarItem, overview: Overview): void {
  const { route, obstacle, mistakes, waitsForTrust } = overview;
  const [latest] = byLastFiring(overview);
  const trouble = mistakes > 0 ? "rule mistake" : waitsForTrust ? "waiting for trust" : undefined;
  const fired = latest?.lastFired ? `fired ${timeAgo(latest.lastFired)}` : undefined;
  const words = route
    ? [route, overview.capabilities?.restriction && "limited", trouble ?? fired].filter(Boolean).join(", ")
    : obstacle
      ? "not working"
      : "not connected";
  const text = `$(${obstacle || (route && trouble) ? "warning" : route ? "check" : "circle-slash"}) Copydesk: ${words}`;
  const tooltip = tooltipFor(overview);
  // Setting either again would close an open hover.
  if (item.text === text && (item.tooltip as vscode.MarkdownString).value === tooltip.value) return;
  Object.assign(item, { text, tooltip, accessibilityInformation: { label: `Copydesk: ${words}` } });
  item.show();
}

function byLastFiring({ entries }: Overview): Overview["entries"] {
  return entries.toSorted((a, b) => (b.lastFired ?? "").localeCompare(a.lastFired ?? ""));
}

function tooltipFor(overview: Overview): vscode.MarkdownString {
  const { route, obstacle, entries } = overview;
  const tooltip = new vscode.MarkdownString("", true);
  if (!route)
    return tooltip.appendText(obstacle ?? "Your rules do not reach Claude Code here. Click to connect.");
  tooltip.appendText(
    `Connected through the ${route}. ${overview.capabilities?.restriction ?? ""} Click to edit the rules.`,
  );
  for (const { id, reach, lastFired } of byLastFiring(overview).slice(0, MOST_LISTED)) {
    // In a code span, a name cannot become a link or an icon.
    const name = id.slice(0, 60).replace(/[`\s]|\$(?=\()/g, " ");
    tooltip.appendMarkdown(
      `\n\n$(${ICONS[reach.level]}) \`${name}\` ${lastFired ? `fired ${timeAgo(lastFired)}` : "has not fired"}  \n${reach.text}`,
    );
  }
  return entries.length > MOST_LISTED
    ? tooltip.appendMarkdown(`\n\nAnd ${entries.length - MOST_LISTED} more.`)
    : tooltip;
}
