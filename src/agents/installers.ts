import { existsSync } from "node:fs";
import { join } from "node:path";
import which from "which";
import type { Installer } from "./adapter";
import { claudeInstaller } from "./claude/installer";
import { codexHome } from "./codex/home";
import { codexInstaller } from "./codex/installer";
import { copilotHome } from "./copilot/home";
import { copilotInstaller } from "./copilot/installer";
import { geminiHome } from "./gemini/home";
import { geminiInstaller } from "./gemini/installer";
import { findHermesHome } from "./hermes/home";
import { hermesInstaller } from "./hermes/installer";
import { opencodeConfig } from "./opencode/home";
import { opencodeInstaller } from "./opencode/installer";

/** An agent that can be connected. */
export interface KnownAgent {
  /** What `--agent` takes, and the program that starts it. These names are public. */
  readonly name: string;
  readonly title: string;
  readonly installer: Installer;
  /** A folder that the agent makes when it first runs. */
  readonly folder: (configDir: string) => string;
}

export const AGENTS: readonly KnownAgent[] = [
  // Copydesk makes the config folder too, so that alone shows nothing.
  {
    name: "claude",
    title: "Claude Code",
    installer: claudeInstaller,
    folder: (configDir) => join(configDir, "projects"),
  },
  { name: "codex", title: "Codex", installer: codexInstaller, folder: codexHome },
  { name: "copilot", title: "Copilot CLI", installer: copilotInstaller, folder: copilotHome },
  { name: "gemini", title: "Gemini CLI", installer: geminiInstaller, folder: geminiHome },
  { name: "opencode", title: "opencode", installer: opencodeInstaller, folder: opencodeConfig },
  { name: "hermes", title: "Hermes", installer: hermesInstaller, folder: findHermesHome },
];

export const INSTALLERS: readonly Installer[] = AGENTS.map(({ installer }) => installer);

/** The agents that have run on this machine, or are on its PATH. It starts none of them. */
export async function findAgents(configDir: string): Promise<KnownAgent[]> {
  const found = await Promise.all(
    AGENTS.map(async ({ name, folder }) => existsSync(folder(configDir)) || which(name, { nothrow: true })),
  );
  return AGENTS.filter((_, i) => found[i]);
}
