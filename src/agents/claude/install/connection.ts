import { rmdir } from "node:fs/promises";
import { dirname } from "node:path";
import { InputError } from "../../../engine/limits";
import { installRuntime } from "../../../runtime/install/installed-copy";
import { comparable } from "../../../runtime/protocol/places";
import { hasHooks, type HookPlace, prepareHooks, removeHooks } from "../../settings/hook-groups";
import type { ClaudeRoute } from "../capabilities";
import { modCovers } from "../connected-projects";
import { projectBridge, userBridge } from "./bridge-places";
import { assertModFolderIsFree, hasMod, installMod, removeMod } from "./mod-folder";
import { connectedProjects, projectRootOf, setConnectedProjects } from "./projects";

/** Installs one route, from the bundles that are running, for all folders or for one. What else is there stays. */
export async function connect(configDir: string, route: ClaudeRoute, root?: string): Promise<void> {
  const place = root ? projectBridge(configDir, root) : userBridge(configDir);
  if (root && comparable(dirname(place.path)) === comparable(configDir))
    throw new InputError(
      `${root} is no project: its .claude is your own configuration. Leave out --project.`,
    );
  if (route === "mod") assertModFolderIsFree(configDir);
  const writeBridge = route === "bridge" ? await prepareHooks(place) : undefined;
  const projects = await connectedProjects(configDir);
  const modIsEverywhere = !root || (hasMod(configDir) && projects.mod.length === 0);

  await installRuntime(configDir, __dirname);
  await writeBridge?.();
  await setConnectedProjects(
    configDir,
    route === "mod"
      ? { ...projects, mod: modIsEverywhere ? [] : [...projects.mod, root] }
      : { ...projects, bridge: projects.bridge.concat(root ?? []) },
  );
  // The mod and the runtime must be of one release.
  if (route === "mod" || hasMod(configDir)) await installMod(configDir, __dirname);
}

/** Takes the mod out of one project, or out of all. A mod that is connected for all folders cannot leave just one. */
export async function disconnectMod(configDir: string, root?: string): Promise<void> {
  const projects = await connectedProjects(configDir);
  if (root && !projects.mod.includes(root)) return;
  const mod = root ? projects.mod.filter((each) => each !== root) : [];
  if (mod.length === 0) await removeMod(configDir);
  await setConnectedProjects(configDir, { ...projects, mod });
}

/** Removes both routes, and says which there were. */
export async function disconnect(configDir: string): Promise<ClaudeRoute[]> {
  const routes = await connectedRoutes(configDir);
  await removeHooks(userBridge(configDir));
  for (const root of (await connectedProjects(configDir)).bridge) await removeProjectBridge(configDir, root);
  await removeMod(configDir);
  await setConnectedProjects(configDir, { mod: [], bridge: [] });

  return routes;
}

/** Undoes `connect --project` in one project, and says which routes it had. */
export async function disconnectProject(configDir: string, root: string): Promise<ClaudeRoute[]> {
  const { mod, bridge } = await connectedProjects(configDir);
  const routes: ClaudeRoute[] = mod.includes(root) ? ["mod"] : [];
  if (await hasHooks(projectBridge(configDir, root))) routes.push("bridge");
  await removeProjectBridge(configDir, root);
  await setConnectedProjects(configDir, { mod, bridge: bridge.filter((each) => each !== root) });
  await disconnectMod(configDir, root);
  return routes;
}

async function removeProjectBridge(configDir: string, root: string): Promise<void> {
  const place = projectBridge(configDir, root);
  if (!(await hasHooks(place))) return;
  await removeHooks(place);
  // Succeeds only if the folder held nothing else.
  await rmdir(dirname(place.path)).catch(() => undefined);
}

/** The settings files that hold the bridge for a folder, or with none given, for any. */
export async function bridgePlaces(configDir: string, folder?: string): Promise<HookPlace[]> {
  const roots = folder ? [projectRootOf(folder, configDir)] : (await connectedProjects(configDir)).bridge;
  const user = userBridge(configDir);
  const places = [
    user,
    ...roots.map((root) => projectBridge(configDir, root)).filter(({ path }) => path !== user.path),
  ];
  const holds = await Promise.all(places.map(hasHooks));
  return places.filter((_, i) => holds[i]);
}

/** What is installed for a folder, or with none given, for any. The route that handles events comes first. */
export async function connectedRoutes(configDir: string, folder?: string): Promise<ClaudeRoute[]> {
  const hasModHere = hasMod(configDir) && (!folder || modCovers(await connectedProjects(configDir), folder));
  const routes: ClaudeRoute[] = hasModHere ? ["mod"] : [];
  return (await bridgePlaces(configDir, folder)).length > 0 ? [...routes, "bridge"] : routes;
}

/** Installs this release over whatever is connected, and connects nothing new. */
export async function reinstall(configDir: string, folder?: string): Promise<void> {
  if (hasMod(configDir)) await installMod(configDir, __dirname);
  for (const place of await bridgePlaces(configDir, folder)) await (await prepareHooks(place))();
}
