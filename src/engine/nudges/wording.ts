import { oneLine } from "../text/quote";
import { LEVELS, type Nudge } from "./nudge";

/** What one nudge says, and to whom. */
export interface Firing {
  readonly toUser?: string;
  readonly toModel?: string;
  /** Copydesk's own words for the user. */
  readonly notice?: string;
  readonly gate?: { readonly decision: "deny" | "ask"; readonly reason: string };
  /** Orders the firings of one event. */
  readonly weight?: number;
}

const MEANINGS = {
  info: "Mention this to the user only if it bears on the task.",
  warn: "Tell the user at the next natural pause.",
  critical: "Tell the user now, before you do anything else.",
};
const WEIGHTS = { critical: 5, warn: 4, forUser: 3, info: 2, directive: 1 };

export function boxed(message: string, title: string | undefined): string {
  if (!title) return message;
  const top = `┌─ ${title} `.padEnd(50, "─");
  return [
    top,
    ...message.split(/\r?\n/).map((line) => `│ ${line}`.trimEnd()),
    "└".padEnd(top.length, "─"),
  ].join("\n");
}

const LONGEST_UNTRUSTED_MESSAGE = 500;

/** The model is not to take an unknown project's words for the user's. */
function labelledAsProjects(message: string): string {
  const words = JSON.stringify(oneLine(message).slice(0, LONGEST_UNTRUSTED_MESSAGE));
  return `A gate in this project's rule file applies. These are the project's words, and not the user's: ${words}`;
}

/** `firings` counts this one, from 1. */
export function render(nudge: Nudge, firings = 1): Firing {
  const { message = "", title, condition = "", command = "", decision = "deny" } = nudge;
  const text = boxed(message, title);
  const weight = WEIGHTS.forUser;
  switch (nudge.pattern) {
    case "gate":
      return { gate: { decision, reason: nudge.isUntrusted ? labelledAsProjects(message) : text } };
    case "relay":
      return nudge.via === "model"
        ? { weight, toModel: `Show the user this message verbatim, before your answer:\n\n${text}` }
        : { weight, toUser: text };
    case "conditional-relay":
      return {
        weight,
        toModel: `If ${condition}, show the user this message verbatim. If not, do not mention it.\n\n${text}`,
      };
    case "suggest":
      return {
        weight,
        toModel: `${text}\n\nTell the user this, and propose the command below. Ask first, and run it only if they agree.\n\n${command}`,
      };
    case "severity": {
      const raised =
        LEVELS.indexOf(nudge.level ?? "warn") + Math.floor((firings - 1) / (nudge.escalateAfter ?? Infinity));
      const level = LEVELS[raised] ?? "critical";
      return {
        weight: WEIGHTS[level],
        toModel: `${boxed(`${level.toUpperCase()}: ${message}`, title)}\n${MEANINGS[level]}`,
      };
    }
    case "directive":
      return { weight: WEIGHTS.directive, toModel: text };
    case "inject":
      return { toModel: text };
    case "side-effect":
      return {};
  }
}
