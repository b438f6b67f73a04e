import type { DoctorTarget, Installer, Obstacle } from "../adapter";
import { projectBridge, userBridge } from "./install/bridge-places";
import { connect, connectedRoutes, disconnect, reinstall } from "./install/connection";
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
    `Connected through the mod in ${modFolder(configDir)}, for ${roots.join(", ") || "all folders"}.`,
    "In new sessions of Claude Code 2.1.287 or later, rules reach the screen, the transcript and the model.",
    'An organisation\'s settings can limit or forbid the mod. "copydesk doctor" asks Claude Code.',
  ];
}

async function connectBridge(configDir: string, root?: string): Promise<string[]> {
  await connect(configDir, "bridge", root);
  return [
    `Connected through hooks in ${(root ? projectBridge(configDir, root) : userBridge(configDir)).path}.`,
    "Fixes reach the screen only, and a redraft is visible. The transcript keeps the original.",
  ];
}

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
