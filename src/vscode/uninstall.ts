import { claudeInstaller } from "../agents/claude/installer";
import { INSTALLERS } from "../agents/installers";
import { findConfigDir } from "../runtime/config-dir";
import { disconnectAgents } from "../runtime/install/lifecycle";
import { rememberedConfigDirs } from "./connection/config-dirs";

// VS Code runs this, without its API, when it next starts after the extension was uninstalled.

for (const configDir of new Set([findConfigDir(), ...rememberedConfigDirs()]))
  disconnectAgents(INSTALLERS, configDir, [claudeInstaller]).catch(console.error);
