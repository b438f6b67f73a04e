import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** Gemini CLI's variable stands for the home folder, and not for its own. */
export function geminiHome(): string {
  const chosen = process.env.GEMINI_CLI_HOME;
  return join(chosen ? resolve(chosen) : homedir(), ".gemini");
}
