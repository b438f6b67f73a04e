import type { DoctorTarget, Installer, Obstacle } from "../adapter";
import { projectBridge, userBridge } from "./install/bridge-places";
import { connect, connectedRoutes, disconnect, disconnectMod, reinstall } from "./install/connection";
import { modFolder } from "./install/mod-folder";
import { connectedProjects, projectRootOf } from "./install/projects";

const FIXED_BY_THE_BRIDGE = ["old-client", "silent-mod"];

export const claudeInstaller: Installer = {
  connect: (configDir, { route, projectRoot }) =>
    (route === "bridge" ? connectBridge : connectMod)(configDir, projectRoot),
  disconnect,
  installedRoutes: connectedRoutes,
  reinstall,
  // Loaded on first use, since the extension imports the installer as it starts.
  diagnose: async (...args) => (await import("./doctor/diagnosis")).diagnoseClaude(...args),
  fallBack,
  fixedByReinstalling: ["partial-bridge", "silent-mod"],
};

async function connectMod(configDir: string, root?: string): Promise<string[]> {
  await connect(configDir, "mod", root);
  const { mod: roots } = await connectedProjects(configDir);
  return [
    `Installed Copydesk's mod for Claude Code in ${modFolder(configDir)}, for ${roots.join(", ") || "all folders"}.`,
  ];
}

/** Where both are installed the mod handles every event, so choosing the bridge removes it. */
async function connectBridge(configDir: string, root?: string): Promise<string[]> {
  const hadMod = await usesMod(configDir, root);
  await connect(configDir, "bridge", root);
  await disconnectMod(configDir, root);
  const added = `Added Copydesk's hooks to ${(root ? projectBridge(configDir, root) : userBridge(configDir)).path}.`;
  if (!hadMod) return [added];
  return [
    added,
    (await usesMod(configDir, root))
      ? 'The mod is connected for more than this project, so it stays in charge here. "copydesk connect --bridge" replaces it everywhere.'
      : "Removed the mod.",
  ];
}

async function usesMod(configDir: string, folder?: string): Promise<boolean> {
  return (await connectedRoutes(configDir, folder)).includes("mod");
}

/** The mod stays, and takes over again in any client that can load it. */
async function fallBack(
  { configDir, folder }: DoctorTarget,
  problems: readonly Obstacle[],
): Promise<string | undefined> {
  const codes = problems.map(({ code }) => code);
  const bridgeWouldHelp =
    codes.some((code) => FIXED_BY_THE_BRIDGE.includes(code)) && !codes.includes("bad-settings");
  if (!bridgeWouldHelp || (await connectedRoutes(configDir, folder)).includes("bridge")) return undefined;
  const isForProject = (await connectedProjects(configDir)).mod.length > 0;
  await connect(configDir, "bridge", isForProject ? projectRootOf(folder, configDir) : undefined);
  return "Connected the bridge, since this client does not load the mod.";
}
