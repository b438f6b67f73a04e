import { readFileSync, statSync } from "node:fs";
import { normalize } from "node:path";
import {
  answersDoctor,
  bridgeCaller,
  isHandledByMod,
  userSettingsHaveBridge,
} from "../agents/claude/bridge/process";
import { bridgeRoute } from "../agents/claude/bridge/route";
import { hookAnswer } from "../agents/hook-json/answers";
import { eventNameOf } from "../agents/hook-json/decoding";
import { type EventFilter, matchingFilters } from "../engine/event-filter";
import type { AgentEvent } from "../engine/events/event";
import { isJsonObject, parseJsonOrUndefined } from "../engine/json";
import { enableCompileCache } from "../runtime/compile-cache";
import { decodeText } from "../runtime/decode-text";
import { nodeFiles } from "../runtime/node-files";
import { type Caller, EVENT_TOO_LARGE, type Request, type Response } from "../runtime/protocol/messages";
import { locateRuleFiles, pathsOf } from "../runtime/protocol/rule-search";
import { type SavedFilters, savedFiltersPath } from "../runtime/protocol/saved-filters";
import { RELEASE } from "../runtime/protocol/versions";
import { outputTo, readStandardInput } from "../runtime/stdio";

// An agent starts this for every event, so it loads nothing that it can do without.

type Trace = (line: string) => void;

/** The flags of `copydesk hook`. */
export interface HookOptions {
  readonly explain?: boolean;
  /** The hook is in a project's settings. */
  readonly project?: boolean;
}

const tell: Trace = (line) => void process.stderr.write(`${line}\n`);

/** Answers the event on stdin. Whatever goes wrong, the exit code is 0: any other would disturb the session. */
export async function runHook(configDir: string, { explain, project }: HookOptions): Promise<void> {
  try {
    const input = await readStandardInput();
    if (answersDoctor() || (project && (await userSettingsHaveBridge(nodeFiles, configDir)))) return;
    const answer = JSON.stringify(await answerTo(input, configDir, explain ? tell : undefined));
    if (answer !== "{}") outputTo("stdout")(`${answer}\n`);
  } catch (error) {
    tell(`copydesk hook: ${String(error)}`);
  }
}

async function answerTo(input: Buffer | undefined, configDir: string, trace?: Trace): Promise<unknown> {
  const silence = (why: string): object => {
    trace?.(why);
    return {};
  };
  if (input === undefined) return hookAnswer("", { notices: [EVENT_TOO_LARGE] });
  const body = parseJsonOrUndefined(decodeText(input, { fatal: false }));
  if (!isJsonObject(body) || eventNameOf(body) === undefined)
    return silence("The input is not a JSON object that names an event.");
  const caller = bridgeCaller(body);
  if (isHandledByMod(caller)) return silence("The mod handles this session.");

  const locations = await locateRuleFiles(nodeFiles, configDir, caller.cwd);
  const paths = pathsOf(locations).map((path) => normalize(path));
  if (paths.length === 0) return silence(`No rule file applies in ${caller.cwd}.`);
  const request: Request = { endpoint: "hook", caller, body };

  // A trace comes from this process alone.
  if (!trace) {
    const matches = savedMatches(request, configDir, paths);
    if (matches?.length === 0) return {};
    const response = await (await import("../runtime/server/ask-host")).askHost(request, configDir);
    if (response) return answerIn(response);
    if (matches && !(await needsEngine(matches, caller, locations.project?.root))) return {};
  }
  enableCompileCache();
  return answerIn(await (await import("./answer-alone")).answerAlone(request, configDir, trace));
}

const answerIn = (response?: Response): unknown => (response && "answer" in response ? response.answer : {});

/** An event, and the filters that say that a rule may need it. */
interface Match {
  readonly event: AgentEvent;
  readonly filters: readonly EventFilter[];
}

/** The events that a rule may need. Undefined unless filters were saved for exactly these rule files. */
function savedMatches(request: Request, configDir: string, paths: readonly string[]): Match[] | undefined {
  try {
    const saved = JSON.parse(
      readFileSync(savedFiltersPath(configDir, bridgeRoute.name, paths), "utf8"),
    ) as SavedFilters;
    const isCurrent =
      saved.release === RELEASE &&
      paths.every((path, i) => saved.files[i]?.[0] === path) &&
      saved.files.every(isAsSaved);
    if (!isCurrent) return undefined;
    return bridgeRoute
      .decode(request)
      ?.events.map((event) => ({ event, filters: matchingFilters(saved.filters, event) }))
      .filter(({ filters }) => filters.length > 0);
  } catch {
    return undefined;
  }
}

/** False if only nudges on programs matched, and the call runs none of those. */
async function needsEngine(
  matches: readonly Match[],
  caller: Caller,
  projectRoot?: string,
): Promise<boolean> {
  for (const { event, filters } of matches) {
    if (!("call" in event) || filters.some(({ programs }) => !programs)) return true;
    enableCompileCache();
    const { runsFilteredProgram } = await import("./line-filter");
    if (runsFilteredProgram(event.call, filters, caller, projectRoot)) return true;
  }
  return false;
}

function isAsSaved([path, text]: SavedFilters["files"][number]): boolean {
  const file = statSync(path, { throwIfNoEntry: false });
  return file ? file.isFile() && decodeText(readFileSync(path)) === text : text === null;
}
