import { type Config, hasHandler, rulesOn } from "../../../engine/config";
import { quote } from "../../../engine/text/quote";
import { RUN_DOCTOR_FIX } from "../../../runtime/doctor/obstacles";
import { isOlderRelease } from "../../../runtime/protocol/hosts";
import { recordRouteState, type RouteState } from "../../../runtime/storage/route-states";
import { State } from "../../../runtime/storage/state";
import type { AgentDiagnosis, DoctorTarget, Obstacle } from "../../adapter";
import { areHooksWhole, type HookPlace } from "../../settings/hook-groups";
import { capabilitiesOf, type ClaudeRoute } from "../capabilities";
import { settingsPath } from "../install/bridge-places";
import { bridgePlaces, connectedRoutes } from "../install/connection";
import {
  FIRST_CLIENT_WITH_MODS,
  hooksSwitchedOff,
  clientTooOld,
  modSwitchedOff,
  settingsConflicts,
  settingsFiles,
  silentRoute,
} from "./obstacles";
import { answeringRoutes, clientVersion } from "./probe";

const RESTRICTIONS =
  "Limited by your organisation's managed settings: every redraft is hidden, an @file that holds a secret is left out and not masked, " +
  "and a rule on the screen alone holds each reply until it is whole.";

export async function diagnoseClaude(
  target: DoctorTarget,
  config: Config,
  canRun: boolean,
): Promise<AgentDiagnosis> {
  const { configDir, folder, client } = target;
  const installed = await connectedRoutes(configDir, folder);
  const settings = await settingsFiles(configDir, folder);
  if (installed.length === 0) return { problems: settingsConflicts(settings, false) };

  const version = await clientVersion(client);
  const hasBridge = installed.includes("bridge");
  const switchedOff = hooksSwitchedOff(settings);
  const modObstacle = oldClient(version) ?? modSwitchedOff(settings);
  const candidates =
    switchedOff || !canRun ? [] : installed.filter((route) => route !== "mod" || !modObstacle);

  // A project's own bridge is not loaded in the empty folder in which the client is tried.
  const places = await bridgePlaces(configDir, folder);
  const hasUserBridge = places.some(({ path }) => path === settingsPath(configDir));
  const testable = version ? candidates.filter((route) => route === "mod" || hasUserBridge) : [];
  const answered =
    testable.length > 0
      ? await answeringRoutes(client, configDir, testable)
      : new Map<ClaudeRoute, RouteState>();
  for (const each of testable)
    await recordRouteState(new State(configDir), each, answered.get(each) ?? "silent");
  if (oldClient(version)) await recordRouteState(new State(configDir), "mod", "unsupported");
  const silent = testable.filter((route) => !answered.has(route));
  const route = candidates.find((each) => !silent.includes(each));
  const seen = route && answered.get(route);
  const live = seen && route;

  const changesScreen =
    route === "bridge" || rulesOn(config, "display").length > 0 || hasHandler(config, "MessageDisplay");
  return {
    version,
    live,
    capabilities: route && capabilitiesOf(route, seen),
    summary: [`Live: ${describeTrial(live, version)}`, ...(seen === "restricted" ? [RESTRICTIONS] : [])],
    untested: route && !live ? [whyUntested(route, version, client)] : [],
    problems: [
      ...(await Promise.all(places.map(partialBridge))).flat(),
      ...(switchedOff ? [switchedOff] : []),
      ...(modObstacle && !hasBridge ? [modObstacle] : []),
      ...silent.map((each) => silentRoute(each, hasBridge)),
      ...settingsConflicts(settings, changesScreen),
    ],
  };
}

function whyUntested(route: ClaudeRoute, version: string | undefined, client: string): string {
  return version === undefined
    ? `whether Claude Code uses the ${route}. ${quote(client)} did not start; name the program with --client.`
    : "the bridge in this project's settings, which Claude Code loads only in a session here.";
}

function describeTrial(live: ClaudeRoute | undefined, version: string | undefined): string {
  if (version === undefined) return "not tried, because Claude Code was not found";
  return live ? `the ${live}, seen in Claude Code ${version}` : "no route was seen to answer";
}

function oldClient(version: string | undefined): Obstacle | undefined {
  return version && isOlderRelease(version, FIRST_CLIENT_WITH_MODS) ? clientTooOld(version) : undefined;
}

async function partialBridge(place: HookPlace): Promise<Obstacle[]> {
  if (await areHooksWhole(place).catch(() => false)) return [];
  return [
    {
      code: "partial-bridge",
      message: `Some of the bridge's hooks in ${place.path} are missing or outdated. ${RUN_DOCTOR_FIX}`,
    },
  ];
}
