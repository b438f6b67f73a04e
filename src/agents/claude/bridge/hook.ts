import { existsSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { normalize, resolve } from "node:path";
import { type CueSheet, cueSheetPath, isCued } from "../../../runtime/protocol/event-filter";
import { findHosts, RELEASE } from "../../../runtime/protocol/hosts";
import {
  type Caller,
  EVENT_TOO_LARGE,
  type HookAnswer,
  MOD_SESSION_VARIABLE,
  PROOF_VARIABLE,
  type Request,
  type Response,
} from "../../../runtime/protocol/messages";
import { BRIDGE_COMMAND, ruleFolder } from "../../../runtime/protocol/places";
import { filesFrom, locateRuleFiles } from "../../../runtime/protocol/rule-search";
import { outputTo, readInput } from "../../../runtime/stdio";

// Claude Code starts this for every event, so it loads nothing that it can do without.

type Event = Readonly<Record<string, unknown>>;
type Trace = (line: string) => void;

export interface HookOptions {
  readonly explain?: boolean;
  /** The hook is in a project's settings. */
  readonly project?: boolean;
}

const files = filesFrom({
  exists: existsSync,
  read: (path) => readFileSync(path, "utf8"),
  list: (path) => readdirSync(path),
  realPath: (path) => realpathSync(path),
});

const tell: Trace = (line) => void process.stderr.write(`${line}\n`);

/** Answers the event on stdin. Whatever goes wrong, the exit code is 0: any other would disturb the session. */
export async function runHook(configDir: string, { explain, project }: HookOptions): Promise<void> {
  try {
    const input = await readInput();
    const proof = process.env[PROOF_VARIABLE];
    if (proof) return writeFileSync(`${proof}/bridge`, "");
    // The client runs a project's hook beside the user's, and one event must be handled once.
    if (project && BRIDGE_COMMAND.test((await files.read(`${configDir}/settings.json`)) ?? "")) return;
    const answer = JSON.stringify(await answerTo(input, configDir, explain ? tell : undefined));
    if (answer !== "{}") outputTo("stdout")(`${answer}\n`);
  } catch (error) {
    tell(`copydesk hook: ${String(error)}`);
  }
}

async function answerTo(input: string | undefined, configDir: string, trace?: Trace): Promise<HookAnswer> {
  const silence = (why: string): HookAnswer => {
    trace?.(why);
    return {};
  };
  if (input === undefined) return { systemMessage: `Copydesk: ${EVENT_TOO_LARGE}` };
  const body = parseEvent(input);
  if (!body) return silence('The input is not a JSON object with a "hook_event_name".');
  const caller = callerOf(body);
  if (caller.session_id === process.env[MOD_SESSION_VARIABLE])
    return silence("The mod handles this session.");
  const { user, project } = await locateRuleFiles(files, configDir, caller.cwd);
  const paths = [user ?? [], project?.files ?? []].flat().map((path) => normalize(path));
  if (paths.length === 0) return silence(`No rule file applies in ${caller.cwd}.`);
  if (!trace && isKnownToBeSilent(body, configDir, paths)) return {};

  const request: Request<"hook"> = { caller, body };
  // A trace comes from this process alone.
  for (const host of trace ? [] : await findHosts(files, configDir, caller.cwd)) {
    const { postEvent } = await import("../../../runtime/server/post");
    const response = await postEvent(host, JSON.stringify(request));
    if (response !== undefined) return answerIn(JSON.parse(response) as Response<"hook">);
  }
  const { loadBundlesQuickly } = await import("../../../runtime/compile-cache");
  loadBundlesQuickly(String(body.hook_event_name).endsWith("ToolUse") ? "tool" : "text");
  const { Desk } = await import("../../../runtime/request-handler");
  return answerIn(await new Desk(configDir, { trace }).serve("hook", request));
}

function isKnownToBeSilent(event: Event, configDir: string, paths: readonly string[]): boolean {
  try {
    const sheet = JSON.parse(readFileSync(cueSheetPath(configDir, paths), "utf8")) as CueSheet;
    if (sheet.release !== RELEASE || isCued(sheet.cues, event)) return false;
    const now = paths.map((path) => [path, readFileSync(path, "utf8").replace(/^\ufeff/, "")]);
    return JSON.stringify(now) === JSON.stringify(sheet.files);
  } catch {
    return false;
  }
}

function answerIn(response: Response<"hook">): HookAnswer {
  return "answer" in response ? response.answer : {};
}

function callerOf(event: Event): Caller {
  const text = (key: string): string | undefined => (typeof event[key] === "string" ? event[key] : undefined);
  return {
    via: "hook",
    session_id: text("session_id") ?? "",
    cwd: ruleFolder(resolve(text("cwd") ?? "."), process.env.CLAUDE_PROJECT_DIR),
    transcript_path: text("transcript_path"),
    permission_mode: text("permission_mode"),
    entrypoint: process.env.CLAUDE_CODE_ENTRYPOINT,
    env: process.env,
  };
}

function parseEvent(input: string): Event | undefined {
  try {
    const event = JSON.parse(input.replace(/^\ufeff/, "")) as Event | null;
    return typeof event?.hook_event_name === "string" ? event : undefined;
  } catch {
    return undefined;
  }
}
