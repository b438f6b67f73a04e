import { readFileSync, statSync } from "node:fs";
import { normalize } from "node:path";
import type { Route } from "../agents/adapter";
import { type EventFilter, matchingFilters } from "../engine/event-filter";
import type { AgentEvent } from "../engine/events/event";
import { enableCompileCache } from "../runtime/compile-cache";
import { decodeText } from "../runtime/decode-text";
import { nodeFiles } from "../runtime/node-files";
import type { Caller, Request, Response } from "../runtime/protocol/messages";
import { locateRuleFiles, pathsOf } from "../runtime/protocol/rule-search";
import { type SavedFilters, savedFiltersPath } from "../runtime/protocol/saved-filters";
import { RELEASE } from "../runtime/protocol/versions";

export type Trace = (line: string) => void;

/** Answers a hook's request with the least work: from the route's saved filters, by a host, or else by the engine. */
export async function answerRequest(
  request: Request,
  route: Route,
  configDir: string,
  trace?: Trace,
): Promise<unknown> {
  const { caller } = request;
  const locations = await locateRuleFiles(nodeFiles, configDir, caller.cwd);
  const paths = pathsOf(locations).map((path) => normalize(path));
  if (paths.length === 0) {
    trace?.(`No rule file applies in ${caller.cwd}.`);
    return {};
  }

  // A trace comes from this process alone.
  if (!trace) {
    const matches = savedMatches(request, route, configDir, paths);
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
function savedMatches(
  request: Request,
  route: Route,
  configDir: string,
  paths: readonly string[],
): Match[] | undefined {
  try {
    const saved = JSON.parse(
      readFileSync(savedFiltersPath(configDir, route.name, paths), "utf8"),
    ) as SavedFilters;
    const isCurrent =
      saved.release === RELEASE &&
      paths.every((path, i) => saved.files[i]?.[0] === path) &&
      saved.files.every(isAsSaved);
    if (!isCurrent) return undefined;
    return route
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
