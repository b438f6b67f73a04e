import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Capabilities } from "../../../engine/capabilities";
import { HANDLER_EVENTS } from "../../../engine/handlers/handler";
import { isJsonObject, type JsonObject } from "../../../engine/json";
import { messageOf } from "../../../engine/limits";
import { MISSING_RUNTIME, RUN_DOCTOR_FIX } from "../../../runtime/doctor/obstacles";
import { runtimeEntry } from "../../../runtime/install/installed-copy";
import { launcherPath } from "../../../runtime/protocol/places";
import { lastRouteState } from "../../../runtime/storage/route-states";
import { State } from "../../../runtime/storage/state";
import type { Obstacle } from "../../adapter";
import { isCopydeskHook } from "../../settings/hook-groups";
import { listIn, readSettings } from "../../settings/settings-file";
import { capabilitiesOf, type ClaudeRoute } from "../capabilities";
import { settingsPath } from "../install/bridge-places";
import { connectedRoutes } from "../install/connection";
import { projectRootOf } from "../install/projects";

/** How Claude Code is connected in a folder. */
export interface RouteStatus {
  /** The route that handles a folder's events. */
  readonly route?: ClaudeRoute;
  readonly capabilities?: Capabilities;
  /** Why one that is installed does not. */
  readonly obstacle?: string;
}

interface SettingsFile {
  readonly path: string;
  readonly settings: JsonObject;
  readonly fault?: string;
}

export const FIRST_CLIENT_WITH_MODS = "2.1.287";

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};
const MANAGED = join(MANAGED_FOLDERS[process.platform] ?? "/etc/claude-code", "managed-settings.json");

/** Claude Code's settings for a folder, from the first file to the one that has the last word. */
export function settingsFiles(configDir: string, folder: string): Promise<SettingsFile[]> {
  const project = join(projectRootOf(folder, configDir), ".claude");
  const paths = new Set([
    settingsPath(configDir),
    settingsPath(project),
    join(project, "settings.local.json"),
    MANAGED,
  ]);
  return Promise.all(
    Array.from(paths, (path) =>
      readSettings(path).then(
        (settings) => ({ path, settings }),
        (error: unknown) => ({ path, settings: {}, fault: messageOf(error) }),
      ),
    ),
  );
}

/** The setting that switches off both routes, if there is one. */
export function hooksSwitchedOff(files: readonly SettingsFile[]): Obstacle | undefined {
  const disabling = files.findLast(({ settings }) => "disableAllHooks" in settings);
  if (disabling?.settings.disableAllHooks === true)
    return {
      code: "hooks-disabled",
      message: `"disableAllHooks" in ${disabling.path} switches Copydesk off. Remove it.`,
      file: disabling.path,
    };
  return files.at(-1)?.settings.allowManagedHooksOnly === true
    ? {
        code: "hooks-disabled",
        message: `"allowManagedHooksOnly" in ${MANAGED} switches Copydesk off. Ask your administrator.`,
      }
    : undefined;
}

export function modSwitchedOff(files: readonly SettingsFile[]): Obstacle | undefined {
  const choices = files.flatMap(({ path, settings: { enabledPlugins: plugins } }) =>
    Object.entries(isJsonObject(plugins) ? plugins : {}).flatMap(([name, isOn]) =>
      name.startsWith("copydesk@") ? [{ path, name, isOn }] : [],
    ),
  );
  const last = choices.at(-1);
  return last?.isOn === false
    ? {
        code: "mod-disabled",
        message: `"enabledPlugins" in ${last.path} switches the mod off. Remove "${last.name}" from it.`,
        file: last.path,
      }
    : undefined;
}

/** What in the settings gets in Copydesk's way without switching it off. */
export function settingsConflicts(files: readonly SettingsFile[], changesScreen: boolean): Obstacle[] {
  return files.flatMap(({ path, fault, settings: { hooks } }): Obstacle[] => {
    if (fault)
      return [{ code: "bad-settings", message: `Claude Code ignores this file. ${fault}`, file: path }];
    const misplaced = HANDLER_EVENTS.filter(
      (event) => event !== "MessageDisplay" && isJsonObject(hooks) && event in hooks,
    );
    const isRivalled =
      changesScreen &&
      listIn(hooks, "MessageDisplay").some((group) => !listIn(group, "hooks").every(isCopydeskHook));
    return [
      ...misplaced.map((event) => ({
        code: "misplaced-hook",
        message: `Claude Code does not know the hook "${event}" in ${path}. Move it to "hooks" in copydesk.json.`,
        file: path,
      })),
      ...(isRivalled
        ? [
            {
              code: "other-display-hook",
              message: `Another MessageDisplay hook in ${path} can undo what Copydesk masks on screen. Move it to "hooks" in copydesk.json, where it runs after the rules.`,
              file: path,
            },
          ]
        : []),
    ];
  });
}

/** From files, and from what the client last did, so it is quick enough to ask often. `doctor` also runs the client. */
export async function routeStatus(configDir: string, folder: string): Promise<RouteStatus> {
  const routes = await connectedRoutes(configDir, folder);
  if (routes.length === 0) return {};
  const files = await settingsFiles(configDir, folder);
  const isInstalled = [launcherPath(configDir), runtimeEntry(configDir)].every((path) => existsSync(path));
  const obstacle = isInstalled ? hooksSwitchedOff(files) : MISSING_RUNTIME;
  if (obstacle) return { obstacle: obstacle.message };

  const obstacles: Obstacle[] = [];
  for (const route of routes) {
    const seen = await lastRouteState(new State(configDir), route);
    const own =
      (route === "mod" ? modSwitchedOff(files) : undefined) ??
      (seen === "unsupported" ? clientTooOld() : undefined) ??
      (seen === "silent" ? silentRoute(route, routes.includes("bridge")) : undefined);
    if (!own) return { route, capabilities: capabilitiesOf(route, seen) };
    obstacles.push(own);
  }
  return { obstacle: obstacles[0]?.message };
}

export function clientTooOld(version?: string): Obstacle {
  const client = version ? `Claude Code ${version}` : "This Claude Code";
  return {
    code: "old-client",
    message: `${client} cannot load the mod, which needs ${FIRST_CLIENT_WITH_MODS}. Update it, or use hooks in settings.json (the bridge). ${RUN_DOCTOR_FIX}`,
  };
}

export function silentRoute(route: ClaudeRoute, hasBridge: boolean): Obstacle {
  const advice = hasBridge ? "" : ` For the bridge in its place: ${RUN_DOCTOR_FIX}`;
  return {
    code: `silent-${route}`,
    message: `Claude Code started, but the ${route} did not answer. Your organisation's settings may forbid it, and "claude --debug" says why.${advice}`,
  };
}
