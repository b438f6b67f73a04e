import { isInside, ownFolder } from "../../runtime/protocol/places";
import type { Files } from "../../runtime/protocol/rule-search";

export const PROJECTS_VERSION = 1;

/** The roots in which `connect --project` was run, for each route. With none, the mod works everywhere. */
export type ConnectedProjects = Readonly<Record<"mod" | "bridge", readonly string[]>>;

export const projectsPath = (configDir: string): string => `${ownFolder(configDir)}/projects.json`;

export async function readConnectedProjects(
  { read }: Pick<Files, "read">,
  configDir: string,
): Promise<ConnectedProjects> {
  try {
    const { mod, bridge } = JSON.parse((await read(projectsPath(configDir))) ?? "") as ConnectedProjects;
    return { mod: mod.map(String), bridge: bridge.map(String) };
  } catch {
    return { mod: [], bridge: [] };
  }
}

export function modCovers({ mod }: ConnectedProjects, folder: string): boolean {
  return mod.length === 0 || mod.some((root) => isInside(root, folder));
}
