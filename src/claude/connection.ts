import { isOlderRelease, RELEASE } from "../protocol/hosts";
import type { ConnectedRoute } from "../protocol/rule-editor";
import { hasBridge, prepareBridge, removeBridge } from "./bridge-hooks";
import { assertModFolderIsFree, hasMod, installMod, removeMod } from "./mod-folder";
import { installedRelease, installRuntime, removeRuntime } from "./runtime";

/** Installs one route, from the bundles that are running. The other route, if it is there, stays. */
export async function connect(configDir: string, route: ConnectedRoute): Promise<void> {
  if (route === "mod") assertModFolderIsFree(configDir);
  const writeBridge = route === "bridge" ? await prepareBridge(configDir) : undefined;
  await installRuntime(configDir, __dirname);
  await writeBridge?.();
  // The mod and the runtime must be of one release.
  if (route === "mod" || hasMod(configDir)) await installMod(configDir, __dirname);
}

/** Removes both routes, and says which there were. Rule files and trust stay. */
export async function disconnect(configDir: string, keepsRuntime = false): Promise<ConnectedRoute[]> {
  const routes = await connectedRoutes(configDir);
  await removeBridge(configDir);
  await removeMod(configDir);
  if (!keepsRuntime) await removeRuntime(configDir);
  return routes;
}

/** The route that handles events comes first. */
export async function connectedRoutes(configDir: string): Promise<ConnectedRoute[]> {
  const routes: ConnectedRoute[] = hasMod(configDir) ? ["mod"] : [];
  return (await hasBridge(configDir)) ? [...routes, "bridge"] : routes;
}

/** Brings what an earlier release installed up to this one. */
export async function upgradeConnection(configDir: string): Promise<void> {
  const release = await installedRelease(configDir);
  if (release === undefined || !isOlderRelease(release, RELEASE)) return;
  await installRuntime(configDir, __dirname);
  for (const route of await connectedRoutes(configDir)) await connect(configDir, route);
}
