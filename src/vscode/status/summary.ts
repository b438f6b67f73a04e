import type { Command } from "vscode";
import { timeAgo } from "../../editor/time-ago";
import { counted } from "../../engine/text/counted";
import { BUTTONS } from "../buttons";
import { withoutShellAdvice } from "../connection/diagnosis-notice";
import type { Status } from "./rule-status";

const JUST_FIRED_MS = 60_000;

/** What the status bar says, and what a click on it does. */
export interface StatusSummary {
  readonly icon: "check" | "plug" | "warning" | "circle-slash";
  readonly text: string;
  /** The first line of the hover. */
  readonly detail: string;
  readonly click: Command;
}

export function summarize(status: Status, now = Date.now()): StatusSummary {
  const { route, obstacle, capabilities, entries, mistakes, waitsForTrust, otherAgents } = status;
  if (obstacle)
    return {
      icon: "warning",
      text: "Not working",
      detail: `${withoutShellAdvice(obstacle)} Click to check the connection.`,
      click: BUTTONS.check,
    };
  if (!route && otherAgents)
    return {
      icon: "plug",
      text: `${counted(entries.length, "rule")} · ${otherAgents} only`,
      detail: `Copydesk is connected to ${otherAgents}, and not to Claude Code. Click to check the connection.`,
      click: BUTTONS.check,
    };
  if (!route)
    return {
      icon: "circle-slash",
      text: "Not connected",
      detail: "Claude Code does not follow your rules here. Click to connect.",
      click: BUTTONS.connect,
    };

  const troubles = [mistakes > 0 && counted(mistakes, "error"), waitsForTrust && "waiting for trust"];
  const hasTrouble = troubles.some(Boolean);
  if (entries.length === 0 && !hasTrouble)
    return {
      icon: "circle-slash",
      text: "No rules",
      detail: "Copydesk is connected, but no rule is on. Click to make rules from your CLAUDE.md.",
      click: BUTTONS.enforce,
    };

  const fired = entries.find(({ lastFired }) => lastFired && now - Date.parse(lastFired) < JUST_FIRED_MS);
  const parts = [
    describeCount(entries),
    capabilities?.restriction && "limited",
    ...troubles,
    !hasTrouble && fired?.lastFired && `fired ${timeAgo(fired.lastFired, now)}`,
  ];
  const details = [
    hasTrouble ? "Some of your rules are not in force." : "Claude Code follows these rules.",
    capabilities?.restriction,
    otherAgents && `Copydesk is also connected to ${otherAgents}.`,
    hasTrouble ? "Click to see why." : "Click to edit them.",
  ];
  return {
    icon: hasTrouble ? "warning" : "check",
    text: parts.filter(Boolean).join(" · "),
    detail: details.filter(Boolean).join(" "),
    click: hasTrouble ? BUTTONS.check : BUTTONS.rules,
  };
}

/** A rule that cannot act on this connection is not counted as on. */
function describeCount(entries: Status["entries"]): string {
  if (entries.length === 0) return "No rules";
  const acting = entries.filter(({ reach }) => reach.level !== "none").length;
  return `On · ${acting < entries.length ? `${acting} of ` : ""}${counted(entries.length, "rule")}`;
}
