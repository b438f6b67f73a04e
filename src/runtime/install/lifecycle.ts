import type { Installer } from "../../agents/adapter";
import { isOlderRelease } from "../protocol/hosts";
import { RELEASE } from "../protocol/versions";
import { hasLostItsNode, installedRelease, installRuntime, removeRuntime } from "./installed-copy";

// What concerns every agent's installation, since they all run one installed copy of Copydesk.

export async function installedRoutes(
  installers: readonly Installer[],
  configDir: string,
  folder?: string,
): Promise<string[]> {
  return (
    await Promise.all(installers.map((installer) => installer.installedRoutes(configDir, folder)))
  ).flat();
}

/** Installs this release over whatever is connected, and connects nothing new. */
export async function reinstallAll(
  installers: readonly Installer[],
  configDir: string,
  folder?: string,
): Promise<void> {
  await installRuntime(configDir, __dirname);
  for (const installer of installers) await installer.reinstall(configDir, folder);
}

/** Brings what an earlier release installed up to this one. An editor's update may also move its Node. */
export async function upgradeInstallation(
  installers: readonly Installer[],
  configDir: string,
): Promise<void> {
  const release = await installedRelease(configDir);
  if (release === undefined || isOlderRelease(RELEASE, release)) return;
  if (isOlderRelease(release, RELEASE) || (await hasLostItsNode(configDir)))
    await reinstallAll(installers, configDir);
}

/** Disconnects the `chosen` agents, and names what was removed. The installed copy goes with the last. Rules and trust stay. */
export async function disconnectAgents(
  installers: readonly Installer[],
  configDir: string,
  chosen = installers,
): Promise<string[]> {
  const removed: string[] = [];
  for (const installer of chosen) removed.push(...(await installer.disconnect(configDir)));
  if ((await installedRoutes(installers, configDir)).length === 0) await removeRuntime(configDir);
  return removed;
}
