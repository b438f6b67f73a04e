import { existsSync } from "node:fs";
import { join } from "node:path";
import { isJsonObject, type JsonObject } from "../../../config/entry";
import { HANDLER_EVENTS } from "../../../config/schema/handler";
import { messageOf } from "../../../engine/limits";
import type { ConnectedRoute } from "../../../engine/reach";
import { runtimeEntry } from "../../../runtime/install/installed-copy";
import { launcherPath } from "../../../runtime/protocol/places";
import { isBridgeHook } from "../install/bridge-hooks";
import { connectedRoutes } from "../install/connection";
import { projectRootOf } from "../install/projects";
import { listIn, readSettings, settingsPath } from "../install/settings-file";

/** Something that keeps a route from working. These names are public, through `doctor --json`. */
export interface Obstacle {
  readonly code: string;
  /** The cause, and how to mend it. */
  readonly message: string;
}

export interface RouteStatus {
  /** The route that handles a folder's events. */
  readonly route?: ConnectedRoute;
  /** Why one that is installed does not. */
  readonly obstacle?: string;
}

interface Layer {
  readonly path: string;
  readonly settings: JsonObject;
  readonly fault?: string;
}

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};
const MANAGED = join(MANAGED_FOLDERS[process.platform] ?? "/etc/claude-code", "managed-settings.json");

export const MISSING_RUNTIME: Obstacle = {
  code: "missing-runtime",
  message: 'The installed copy of Copydesk is missing. Connect again, or run "copydesk doctor --fix".',
};

/** Claude Code's settings for a folder, from the first layer to the one that has the last word. */
export function settingsLayers(configDir: string, folder: string): Promise<Layer[]> {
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
export function hooksSwitchedOff(layers: readonly Layer[]): Obstacle | undefined {
  const disabling = layers.findLast(({ settings }) => "disableAllHooks" in settings);
  if (disabling?.settings.disableAllHooks === true)
    return {
      code: "hooks-disabled",
      message: `"disableAllHooks" in ${disabling.path} switches Copydesk off. Remove it.`,
    };
  return layers.at(-1)?.settings.allowManagedHooksOnly === true
    ? {
        code: "hooks-disabled",
        message: `"allowManagedHooksOnly" in ${MANAGED} switches Copydesk off. Ask your administrator.`,
      }
    : undefined;
}

export function modSwitchedOff(layers: readonly Layer[]): Obstacle | undefined {
  const choices = layers.flatMap(({ path, settings: { enabledPlugins: plugins } }) =>
    Object.entries(isJsonObject(plugins) ? plugins : {}).flatMap(([name, isOn]) =>
      name.startsWith("copydesk@") ? [{ path, name, isOn }] : [],
    ),
  );
  const last = choices.at(-1);
  return last?.isOn === false
    ? {
        code: "mod-disabled",
        message: `"enabledPlugins" in ${last.path} switches the mod off. Remove "${last.name}" from it.`,
      }
    : undefined;
}

/** What in the settings gets in Copydesk's way without switching it off. */
export function settingsConflicts(layers: readonly Layer[], changesScreen: boolean): Obstacle[] {
  return layers.flatMap(({ path, fault, settings: { hooks } }): Obstacle[] => {
    if (fault) return [{ code: "bad-settings", message: `Claude Code ignores this file. ${fault}` }];
    const misplaced = HANDLER_EVENTS.filter(
      (event) => event !== "MessageDisplay" && isJsonObject(hooks) && event in hooks,
    );
    const isRivalled =
      changesScreen &&
      listIn(hooks, "MessageDisplay").some((group) => !listIn(group, "hooks").every(isBridgeHook));
    return [
      ...misplaced.map((event) => ({
        code: "misplaced-hook",
        message: `Claude Code does not know the hook "${event}" in ${path}. Move it to "hooks" in copydesk.json.`,
      })),
      ...(isRivalled
        ? [
            {
              code: "other-display-hook",
              message: `Another MessageDisplay hook in ${path} can undo what Copydesk masks on screen. Move it to "hooks" in copydesk.json, where it runs after the rules.`,
            },
          ]
        : []),
    ];
  });
}

/** From files alone, so it is quick enough to ask often. `doctor` also runs the client. */
export async function routeStatus(configDir: string, folder: string): Promise<RouteStatus> {
  const routes = await connectedRoutes(configDir, folder);
  if (routes.length === 0) return {};
  const layers = await settingsLayers(configDir, folder);
  const isInstalled = [launcherPath(configDir), runtimeEntry(configDir)].every((path) => existsSync(path));
  const obstacle = isInstalled ? hooksSwitchedOff(layers) : MISSING_RUNTIME;
  const modObstacle = modSwitchedOff(layers);
  const route = obstacle ? undefined : routes.find((each) => each !== "mod" || !modObstacle);
  return route ? { route } : { obstacle: (obstacle ?? modObstacle)?.message };
}
