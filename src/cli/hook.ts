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
import { matchingFilters } from "../engine/event-filter";
import { isJsonObject, parseJsonOrUndefined } from "../engine/json";
import { enableCompileCache } from "../runtime/compile-cache";
import { decodeText } from "../runtime/decode-text";
import { nodeFiles } from "../runtime/node-files";
import { EVENT_TOO_LARGE, type Request } from "../runtime/protocol/messages";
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

  const paths = pathsOf(await locateRuleFiles(nodeFiles, configDir, caller.cwd)).map((path) =>
    normalize(path),
  );
  if (paths.length === 0) return silence(`No rule file applies in ${caller.cwd}.`);
  const request: Request = { endpoint: "hook", caller, body };
  if (!trace && isFilteredOut(request, configDir, paths)) return {};

  // A trace comes from this process alone.
  let response = trace
    ? undefined
    : await (await import("../runtime/server/ask-host")).askHost(request, configDir);
  if (!response) {
    enableCompileCache();
    response = await (await import("./answer-alone")).answerAlone(request, configDir, trace);
  }
  return response && "answer" in response ? response.answer : {};
}

/** Whether the filters that were saved for exactly these rule files say that no rule needs the request. */
function isFilteredOut(request: Request, configDir: string, paths: readonly string[]): boolean {
  try {
    const events = bridgeRoute.decode(request)?.events;
    const saved = JSON.parse(
      readFileSync(savedFiltersPath(configDir, bridgeRoute.name, paths), "utf8"),
    ) as SavedFilters;
    if (
      !events ||
      saved.release !== RELEASE ||
      events.some((event) => matchingFilters(saved.filters, event).length > 0)
    )
      return false;
    return paths.every((path, i) => saved.files[i]?.[0] === path) && saved.files.every(isAsSaved);
  } catch {
    return false;
  }
}

function isAsSaved([path, text]: SavedFilters["files"][number]): boolean {
  const file = statSync(path, { throwIfNoEntry: false });
  return file ? file.isFile() && decodeText(readFileSync(path)) === text : text === null;
}
