import { resolve } from "pathe";
import { DEFAULT_MASK, looksLikeMask } from "../checks/default-mask";
import { readsSession } from "../conditions/conditions";
import type { Config } from "../config";
import type { AgentEvent, EventType } from "../events/event";
import type { FileChange, ToolCall } from "../events/tool";
import type { ReviewContext } from "../review/context";
import { hiddenRanges, maskedSlice } from "../review/secrecy";
import type { Rule } from "../rule";
import type { Invocation } from "../shell/invocation";
import { invocationsOf } from "../shell/invocations";
import { NOWHERE } from "../shell/paths";
import { reportsIn, summaryOf } from "../work/summaries";
import { mentionsIn } from "./mentions";
import { programRunsOf } from "./program-runs";
import type { SessionStep } from "./record";

/** The events from which a session record is made. */
export const STEP_EVENTS: readonly EventType[] = ["prompt", "tool-result"];

const LONGEST_KEPT_TEXT = 2000;
const LONGEST_KEPT_PATCH = 4000;
/** Secrets are looked for in this much of a text, and no more of it is kept or parsed. */
const LONGEST_SEARCHED_TEXT = 40_000;
const LONGEST_KEPT_PROMPT = 20_000;
const LONGEST_READ_OUTPUT = 200_000;

/** "Make the tests pass" reports nothing. */
const ASKS = /\b(?:make|ensure|until|should|must|get|fix|check|verify|run|tell|say|if|when|once)\b|\?/i;

export function needsSession({
  rules,
  nudges = [],
}: Pick<Config, "rules"> & Partial<Pick<Config, "nudges">>): boolean {
  return (
    rules.some(({ needs }) => needs.includes("session")) ||
    [...rules, ...nudges].some(({ when }) => readsSession(when))
  );
}

/** The step that an event stands for, if any, with its secrets masked. Live events and transcripts both go through this. */
export function stepOf(
  event: AgentEvent,
  time: number,
  rules: readonly Rule[],
  context: ReviewContext,
): Promise<SessionStep | undefined> {
  const keepsPatch = rules.some(({ needs }) => needs.includes("diff"));
  return makeStep(event, time, context, (text) => withoutSecrets(text, rules, context), keepsPatch);
}

/** For a record that is neither stored nor shown, as in a replay. */
export function unmaskedStepOf(
  event: AgentEvent,
  time: number,
  context: ReviewContext,
): Promise<SessionStep | undefined> {
  return makeStep(event, time, context, (text) => Promise.resolve(text.slice(0, LONGEST_SEARCHED_TEXT)));
}

async function makeStep(
  event: AgentEvent,
  time: number,
  context: ReviewContext,
  safe: (text: string) => Promise<string>,
  keepsPatch = false,
): Promise<SessionStep | undefined> {
  if (event.type === "session-start" && event.lostContext) return { kind: "gap", time };
  if (event.type === "prompt") {
    const { isTyped, isMidTurn, text } = event;
    const reports = isTyped && ASKS.test(text) ? passedIn(text) : reportsIn(text);
    const kept = (await safe(text)).slice(0, LONGEST_KEPT_PROMPT);
    return {
      kind: "prompt",
      time,
      isTyped,
      isMidTurn,
      text: kept,
      reports,
      mentions: mentionsIn(text.slice(0, LONGEST_READ_OUTPUT), { withFiles: true }),
    };
  }
  if (event.type !== "tool-result" || event.wasRefused) return undefined;

  const { call, failed, subagent } = event;
  const output = event.text?.slice(0, LONGEST_READ_OUTPUT) ?? "";
  // An error names the file that is not there.
  const mentions = mentionsIn(`${textOf(call)}\n${output}`, { withFiles: !failed });
  const common = { id: call.id, time, failed, subagent, mentions };
  const { places = NOWHERE } = context;
  const pathOf = async (path: string): Promise<string> => resolve(places.cwd, await safe(path));
  switch (call.kind) {
    case "shell": {
      const line = await safe(call.line);
      const ended = event.isUnfinished ? "unknown" : failed ? "failed" : "ok";
      const runs = programRunsOf(programsIn({ ...call, line }, context), ended, places);
      const summary = summaryOf(event.text ?? "");
      return {
        ...common,
        kind: "command",
        line: line.slice(0, LONGEST_KEPT_TEXT),
        dialect: call.dialect,
        runs,
        summary,
      };
    }
    case "write": {
      const patch = keepsPatch ? (await safe(patchOf(call))).slice(0, LONGEST_KEPT_PATCH) : undefined;
      return {
        ...common,
        kind: "change",
        path: await pathOf(call.path),
        isWhole: call.content !== undefined,
        patch,
      };
    }
    case "read": {
      const reports = /\.(?:log|out|output|txt)$/.test(call.path) ? passedIn(output) : undefined;
      return { ...common, kind: "read", path: await pathOf(call.path), reports };
    }
    case "fetch":
      return { ...common, kind: "fetch", url: (await safe(call.url)).slice(0, LONGEST_KEPT_TEXT) };
    case "agent":
      return { ...common, kind: "agent", name: call.name };
    default:
      return {
        ...common,
        kind: "tool",
        name: call.name,
        reports: call.kind === "other" && call.mayRunWork ? reportsIn(`${call.name} ${output}`) : undefined,
      };
  }
}

/** A line that cannot be read in time has no programs. */
function programsIn(call: ToolCall, { deadline }: ReviewContext): Invocation[] {
  try {
    return invocationsOf(call, deadline);
  } catch {
    return [];
  }
}

function passedIn(text: string): SessionStep["reports"] {
  const outcomes = Object.entries(summaryOf(text)?.outcomes ?? {});
  return outcomes.flatMap(([kind, outcome]) => (outcome === "passed" ? kind : [])) as SessionStep["reports"];
}

function textOf(call: ToolCall): string {
  return call.kind === "write"
    ? `${call.path}\n${patchOf(call).slice(0, LONGEST_READ_OUTPUT)}`
    : call.subject;
}

function patchOf({ content, cell, edits = [] }: FileChange): string {
  const signed = (sign: string, text: string): string =>
    text.slice(0, LONGEST_SEARCHED_TEXT).replace(/^/gm, sign);
  const whole = cell?.source ?? content;
  if (whole !== undefined) return signed("+", whole);
  return edits.map(({ find, replace }) => `${signed("-", find)}\n${signed("+", replace)}`).join("\n…\n");
}

async function withoutSecrets(text: string, rules: readonly Rule[], context: ReviewContext): Promise<string> {
  const hiding = rules.filter(
    ({ isGuard, action, mask = "" }) => isGuard || action === "block" || looksLikeMask(mask),
  );
  const searched = text.slice(0, LONGEST_SEARCHED_TEXT);
  const hidden = await hiddenRanges(searched, hiding, context);
  // The end of a text that was cut may be the start of a secret.
  const end = text.length > searched.length ? searched.length - LONGEST_KEPT_TEXT : searched.length;
  return hidden ? maskedSlice(searched, { start: 0, end }, hidden) : DEFAULT_MASK;
}
