import { homedir, tmpdir } from "node:os";
import type { Places } from "../engine/shell/paths";
import type { Caller } from "./protocol/messages";

// The folders against which the paths in a command or a reply are read.

export function placesOf(cwd: string, projects: readonly string[]): Places {
  return { cwd, projects, home: homedir(), temp: tmpdir() };
}

export function placesOfCaller(
  { cwd, shellFolder = cwd, sessionRoot }: Caller,
  projectRoot?: string,
): Places {
  return placesOf(shellFolder, [projectRoot ?? sessionRoot ?? cwd, sessionRoot ?? []].flat());
}
