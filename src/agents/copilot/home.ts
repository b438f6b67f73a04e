import { homedir } from "node:os";
import { join, resolve } from "node:path";

export function copilotHome(): string {
  const chosen = process.env.COPILOT_HOME;
  return chosen ? resolve(chosen) : join(homedir(), ".copilot");
}

export const sessionsFolder = (): string => join(copilotHome(), "session-state");
