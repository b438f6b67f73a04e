import {
  hooksSwitchedOff,
  MISSING_RUNTIME,
  modSwitchedOff,
  type Obstacle,
  settingsConflicts,
  settingsLayers,
} from "../../agents/claude/doctor/obstacles";
import { answeringRoutes, clientVersion, runtimeFault } from "../../agents/claude/doctor/probe";
import { isBridgeWhole } from "../../agents/claude/install/bridge-hooks";
import { bridgePlaces, connectedRoutes } from "../../agents/claude/install/connection";
import { settingsPath } from "../../agents/claude/install/settings-file";
import { isEnabled, parseHermesConfig, streamingPlatforms } from "../../agents/hermes/config";
import { findHermesHome, hasHermesPlugin } from "../../agents/hermes/home";
import { readHermesConfig } from "../../agents/hermes/installer";
import { formatProblem } from "../../config/problem";
import { hasHandler, rulesOn } from "../../config/resolve";
import { messageOf } from "../../engine/limits";
import type { ConnectedRoute } from "../../engine/reach";
import { installedRelease } from "../install/installed-copy";
import { isOlderRelease, RELEASE } from "../protocol/hosts";
import { liveEntries, type LiveEntry } from "../rules/live-entries";
import { type LoadedRules, RuleStore, trustNotice } from "../rules/rule-store";
import { Firings } from "../storage/firings";
import { State } from "../storage/state";

const FIRST_CLIENT_WITH_MODS = "2.1.287";
const FIX = 'Run "copydesk doctor --fix".';

export interface Patient {
  readonly configDir: string;
  readonly folder: string;
  /** The program that starts Claude Code. */
  readonly client: string;
}

/** What `doctor --json` prints. These names are public. */
export interface Diagnosis {
  /** What is installed for this folder. */
  readonly routes: readonly string[];
  /** The route that the real client was seen to use. */
  readonly live: ConnectedRoute | null;
  /** Claude Code's version, if it was needed and found. */
  readonly client: string | null;
  readonly rules: readonly LiveEntry[];
  readonly problems: readonly Obstacle[];
}

export async function diagnose(patient: Patient): Promise<Diagnosis> {
  const { configDir, folder } = patient;
  const loaded = await new RuleStore(configDir).load(folder);
  const claudeRoutes = await connectedRoutes(configDir, folder);
  const hasHermes = hasHermesPlugin(findHermesHome());
  const routes = hasHermes ? [...claudeRoutes, "hermes"] : claudeRoutes;
  const installation = routes.length > 0 ? await installationProblems(patient) : [];
  const claude =
    claudeRoutes.length > 0 ? await examineClient(patient, claudeRoutes, loaded, installation) : undefined;
  const problems = [
    ...when(routes.length === 0, "not-connected", 'Nothing is connected. Run "copydesk connect".'),
    ...installation,
    ...(claude ? claude.problems : settingsConflicts(await settingsLayers(configDir, folder), false)),
    ...ruleProblems(loaded),
    ...(hasHermes ? await hermesProblems(findHermesHome()) : []),
  ];
  const rules = liveEntries(loaded, claude?.route, await new Firings(new State(configDir)).read());
  return { routes, live: claude?.live ?? null, client: claude?.version ?? null, rules, problems };
}

function when(applies: unknown, code: string, message: string | undefined): Obstacle[] {
  return applies && message ? [{ code, message }] : [];
}

async function installationProblems({ configDir, folder }: Patient): Promise<Obstacle[]> {
  const release = await installedRelease(configDir);
  if (release === undefined) return [MISSING_RUNTIME];
  const fault = await runtimeFault(configDir);
  const bridges = (await bridgePlaces(configDir, folder)).map(async (place) =>
    when(
      !(await isBridgeWhole(place).catch(() => false)),
      "partial-bridge",
      `Some of the bridge's hooks in ${place.path} are missing or outdated. ${FIX}`,
    ),
  );
  return [
    ...when(
      fault,
      MISSING_RUNTIME.code,
      `The installed copy of Copydesk does not run: ${fault ?? ""}. ${FIX}`,
    ),
    ...when(
      isOlderRelease(release, RELEASE),
      "old-runtime",
      `Claude Code runs Copydesk ${release}, and this is ${RELEASE}. ${FIX}`,
    ),
    ...(await Promise.all(bridges)).flat(),
  ];
}

interface ClientFindings {
  readonly version?: string;
  readonly live?: ConnectedRoute;
  /** The live route, or where none could be tried, the one that the files point to. */
  readonly route?: ConnectedRoute;
  readonly problems: Obstacle[];
}

async function examineClient(
  { configDir, folder, client }: Patient,
  installed: readonly ConnectedRoute[],
  { config }: LoadedRules,
  known: readonly Obstacle[],
): Promise<ClientFindings> {
  const layers = await settingsLayers(configDir, folder);
  const version = await clientVersion(client);
  const hasBridge = installed.includes("bridge");
  const isOld = version !== undefined && isOlderRelease(version, FIRST_CLIENT_WITH_MODS);
  const off = hooksSwitchedOff(layers) ?? known.find(({ code }) => code === MISSING_RUNTIME.code);
  const modObstacle = isOld
    ? {
        code: "old-client",
        message: `Claude Code ${version} cannot load the mod, which needs ${FIRST_CLIENT_WITH_MODS}. Update it, or use the bridge. ${FIX}`,
      }
    : modSwitchedOff(layers);
  const candidates = off ? [] : installed.filter((route) => route !== "mod" || !modObstacle);

  // A project's own bridge is not loaded in the empty folder in which the client is tried.
  const isUsers = (await bridgePlaces(configDir, folder)).some(
    ({ path }) => path === settingsPath(configDir),
  );
  const testable = version ? candidates.filter((route) => route === "mod" || isUsers) : [];
  const answered = testable.length > 0 ? await answeringRoutes(client, configDir) : [];
  const silent = testable.filter((route) => !answered.includes(route));
  const route = candidates.find((each) => !silent.includes(each));
  const changesScreen =
    route === "bridge" || rulesOn(config, "display").length > 0 || hasHandler(config, "MessageDisplay");
  return {
    version,
    route,
    live: answered.find((each) => each === route),
    problems: [
      ...(off && !known.includes(off) ? [off] : []),
      ...(modObstacle && !hasBridge ? [modObstacle] : []),
      ...silent.map((each) => ({
        code: `silent-${each}`,
        message: `Claude Code started, but the ${each} did not answer. A policy may forbid it, and "claude --debug" says why.${hasBridge ? "" : ` For the bridge in its place: ${FIX}`}`,
      })),
      ...settingsConflicts(layers, changesScreen),
    ],
  };
}

function ruleProblems(loaded: LoadedRules): Obstacle[] {
  return [
    ...when(loaded.files.length === 0, "no-rules", 'There is no rule file. "copydesk init" writes one.'),
    ...loaded.config.problems.map((problem) => ({ code: "bad-rule", message: formatProblem(problem) })),
    ...when(true, "untrusted", trustNotice(loaded)),
  ];
}

async function hermesProblems(home: string): Promise<Obstacle[]> {
  try {
    const config = parseHermesConfig(await readHermesConfig(home));
    const streaming = streamingPlatforms(config).join(", ");
    return [
      ...when(
        !isEnabled(config),
        "hermes-disabled",
        'The Hermes plugin is not enabled. Run "hermes plugins enable copydesk".',
      ),
      ...when(
        streaming,
        "hermes-streaming",
        `Hermes has streaming on for ${streaming}, so people see unfiltered text first. Switch it off in its config.yaml.`,
      ),
    ];
  } catch (error) {
    return [{ code: "hermes-config", message: messageOf(error) }];
  }
}
