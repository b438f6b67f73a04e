import { existsSync } from "node:fs";
import type { Installer } from "../../agents/adapter";
import { isOlderRelease } from "../protocol/hosts";
import { RELEASE } from "../protocol/versions";
import {
  hasLostItsNode,
  installedRelease,
  installRuntime,
  removeRuntime,
  wasInstalledByThisProgram,
} from "./installed-copy";
import { withInstallLock } from "./lock";
import { addOwner, COMMAND_OWNER, hasOwners } from "./owners";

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

/** Connects one agent, on behalf of the command or of an editor. It gives what to tell the user. */
export function connectAgent(
  installer: Installer,
  configDir: string,
  owner: string,
  options: Parameters<Installer["connect"]>[1],
): Promise<string[]> {
  return withInstallLock(configDir, async () => {
    const lines = await installer.connect(configDir, options);
    await addOwner(configDir, owner);
    return lines;
  });
}

/** Installs this release over whatever is connected, and connects nothing new. */
export function reinstallAll(
  installers: readonly Installer[],
  configDir: string,
  folder?: string,
): Promise<void> {
  return withInstallLock(configDir, async () => {
    await installRuntime(configDir, __dirname);
    for (const installer of installers) await installer.reinstall(configDir, folder);
  });
}

/** For an editor that starts: it joins the installation's owners, and brings an earlier release up to its own. */
export async function adoptInstallation(
  installers: readonly Installer[],
  configDir: string,
  editor: string,
): Promise<void> {
  const release = await installedRelease(configDir);
  if (release === undefined) return;
  // 0.1.0 kept no owners. If another program that still exists installed the copy, that one is an owner too.
  const isAnothers = !(await wasInstalledByThisProgram(configDir)) && !(await hasLostItsNode(configDir));
  if (isAnothers && !(await hasOwners(configDir))) await addOwner(configDir, COMMAND_OWNER);
  await addOwner(configDir, editor);

  if (isOlderRelease(RELEASE, release)) return;
  // An editor's update may also move its Node.
  if (isOlderRelease(release, RELEASE) || (await hasLostItsNode(configDir)))
    await reinstallAll(installers, configDir);
}

/** Disconnects the `chosen` agents, and names what was removed. The installed copy goes with the last. Rules and trust stay. */
export async function disconnectAgents(
  installers: readonly Installer[],
  configDir: string,
  chosen = installers,
): Promise<string[]> {
  if (!existsSync(configDir) && (await installedRoutes(installers, configDir)).length === 0) return [];
  return withInstallLock(configDir, async () => {
    // One agent's broken settings do not keep Copydesk in the others.
    const attempts = chosen.map((installer) => installer.disconnect(configDir));
    await Promise.allSettled(attempts);
    const removed = (await Promise.all(attempts)).flat();
    if ((await installedRoutes(installers, configDir)).length === 0) await removeRuntime(configDir);
    return removed;
  });
}
