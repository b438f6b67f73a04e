import { existsSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { installFile } from "../../../runtime/install/installed-copy";
import { comparable } from "../../../runtime/protocol/places";
import {
  type ConnectedProjects,
  PROJECTS_VERSION,
  projectsPath,
  readConnectedProjects,
} from "../connected-projects";

/** The nearest folder upward that has `.claude` or `.git`, the home aside, or else the folder itself. */
export function projectRootOf(folder: string, configDir: string): string {
  for (let root = folder; dirname(root) !== root; root = dirname(root)) {
    const isHome = [homedir(), dirname(configDir)].some((each) => comparable(each) === comparable(root));
    if (!isHome && [".claude", ".git"].some((name) => existsSync(join(root, name)))) return root;
  }
  return folder;
}

export function connectedProjects(configDir: string): Promise<ConnectedProjects> {
  return readConnectedProjects({ read: (path) => readFile(path, "utf8") }, configDir);
}

export async function setConnectedProjects(
  configDir: string,
  { mod, bridge }: ConnectedProjects,
): Promise<void> {
  if (mod.length + bridge.length === 0) return rm(projectsPath(configDir), { force: true });
  const record = { version: PROJECTS_VERSION, mod: [...new Set(mod)], bridge: [...new Set(bridge)] };
  await installFile(projectsPath(configDir), `${JSON.stringify(record)}\n`, 0o600);
}
