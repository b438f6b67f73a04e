import { mkdir, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, relative } from "pathe";
import { handlerTemplate } from "../../agents/hook-json/templates";
import { placed } from "../../config/layers";
import type { ProcessOutcome } from "../../engine/events/context";
import type { Handler, HandlerEvent, HandlerResult } from "../../engine/handlers/handler";
import type { JsonObject } from "../../engine/json";
import { InputError, messageOf } from "../../engine/limits";
import type { Nudge, NudgeEvent } from "../../engine/nudges/nudge";
import { exampleCall } from "../../engine/session/examples";
import { isWithin } from "../../engine/shell/paths";
import { errorCode } from "../../runtime/files";
import { ModuleRunner } from "../../runtime/processes/module";
import { type ProgramOptions, UserPrograms } from "../../runtime/processes/user-programs";
import { loadRuleText } from "../../runtime/rules/rule-store";
import type { ScriptResult } from "../messages";
import { EXAMPLE_CONTEXT } from "./examples";
import { validHandler } from "./handlers";
import { askJudge } from "./judge";
import type { Stack } from "./stack";

const MOST_SHOWN = 16_000;

/** The entry in a form, and the sample to run it on. */
export interface ScriptRequest {
  readonly entry: JsonObject;
  readonly text: string;
  /** Claude Code's program, for a judge. */
  readonly client: string;
}

/** Writes a working handler beside the open rule file, and never over another file. `written` is its path for that rule file. */
export async function createScript(
  { own }: Stack,
  event: HandlerEvent,
): Promise<{ path: string; written: string }> {
  const folder = join(dirname(own.path), "hooks");
  await mkdir(folder, { recursive: true });
  for (let n = 1; ; n++) {
    const path = join(folder, `copydesk-handler${n > 1 ? `-${n}` : ""}.mjs`);
    try {
      await writeFile(path, handlerTemplate(event), { flag: "wx" });
    } catch (error) {
      if (errorCode(error) === "EEXIST") continue;
      throw error;
    }
    // A relative path in the user's own file would start at whichever project is open.
    const base = own.extendedAs === undefined ? own.folder : dirname(own.path);
    const fromHome = isWithin(homedir(), path) ? `~/${relative(homedir(), path)}` : path;
    return { path, written: base === undefined ? fromHome : relative(base, path) };
  }
}

/** Runs a handler, a nudge's command or a judge once on a sample, as a session would. */
export async function runScript(
  { own, saved, root }: Stack,
  { entry, text, client }: ScriptRequest,
): Promise<ScriptResult> {
  if (own.origin === "project" && !saved.isTrusted)
    throw new InputError("Nothing was run, because the project waits for your trust.");
  const options = { root, caller: { cwd: root, env: process.env }, modules: new ModuleRunner() };
  const list = "check" in entry ? "rules" : "nudges";
  const { config } = loadRuleText("the form", JSON.stringify({ [list]: [{ ...entry, enabled: true }] }));
  const [[rule], [nudge], handler] = [
    config.rules,
    config.nudges,
    "id" in entry ? undefined : validHandler(entry),
  ];
  if (rule) return askJudge(rule, text, new UserPrograms(options), client);
  if (nudge) return runNudge(nudge, text, options);
  if (!handler) throw new InputError("Nothing was run, because the form has a mistake.");
  const [rebased = handler] = placed({ ...own, handlers: [handler] }, own).handlers;
  return runHandler(rebased, text, options).finally(() => options.modules.close());
}

async function runHandler(handler: Handler, text: string, options: ProgramOptions): Promise<ScriptResult> {
  let printed: Pick<ScriptResult, "stdout" | "stderr"> = {};
  const onHandlerEnd: ProgramOptions["onHandlerEnd"] = ({ outcome, error }) => {
    const thrown = error instanceof Error && error.cause instanceof Error ? error.cause : undefined;
    printed = outcome
      ? shown(outcome)
      : { stderr: thrown?.name === "AbortError" ? undefined : thrown?.stack };
  };
  const result = await new UserPrograms({ ...options, onHandlerEnd }).runHandler(handler, {
    text,
    decision: "allow",
    cursor: text.length,
  });
  return { ...describe(result, handler), ...printed };
}

function describe(
  { failure, denial, text, annotation }: HandlerResult,
  { event, onDeny }: Handler,
): ScriptResult {
  if (failure !== undefined) return { decision: "deny", outcome: `The script failed: ${failure}` };
  if (denial !== undefined) {
    const isRedraft = event === "PreResponse" && onDeny === "redraft";
    return {
      decision: "deny",
      outcome: isRedraft ? "Sent back to Claude, with this reason" : "Withheld",
      text: denial,
    };
  }
  if (text !== undefined)
    return {
      decision: "modify",
      outcome: event === "UserInputChange" ? "It suggests" : "It changes the text to",
      text,
    };
  return {
    decision: "allow",
    outcome: annotation ? "It shows beside the prompt" : "It leaves the text alone",
    text: annotation,
  };
}

async function runNudge(nudge: Nudge, text: string, options: ProgramOptions): Promise<ScriptResult> {
  try {
    const outcome = await new UserPrograms(options).runCommand(nudge.run ?? "", nudge, eventOf(nudge, text));
    const decision = outcome.exitCode === 0 ? "allow" : "deny";
    return { decision, outcome: `The command exited with code ${outcome.exitCode}`, ...shown(outcome) };
  } catch (error) {
    return { decision: "deny", outcome: `The command failed: ${messageOf(error)}` };
  }
}

function eventOf({ on: type }: Nudge, text: string): NudgeEvent {
  switch (type) {
    case "prompt":
      return { type, text, isTyped: true };
    case "tool-call":
    case "tool-result":
      return {
        type,
        call: exampleCall({ kind: "shell", line: text, dialect: "posix" }, text, EXAMPLE_CONTEXT.tools),
      };
    case "session-start":
      return { type, lostContext: false };
    case "turn-end":
      return { type, wasContinued: false };
    case "session-end":
      return { type };
  }
}

function shown({ stdout, stderr }: ProcessOutcome): Pick<ScriptResult, "stdout" | "stderr"> {
  return { stdout: stdout.slice(0, MOST_SHOWN), stderr: stderr.slice(-MOST_SHOWN) };
}
