import { homedir } from "node:os";
import { join, resolve } from "node:path";

export function codexHome(): string {
  const chosen = process.env.CODEX_HOME;
  return chosen ? resolve(chosen) : join(homedir(), ".codex");
}
