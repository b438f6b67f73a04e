import { disconnect } from "../agents/claude/install/connection";
import { findHermesHome, hasHermesPlugin } from "../agents/hermes/home";
import { findConfigDir } from "../runtime/config-dir";
import { rememberedConfigDirs } from "./connection/config-dirs";

// VS Code runs this, without its API, when it next starts after the extension was uninstalled.

for (const configDir of new Set([findConfigDir(), ...rememberedConfigDirs()]))
  disconnect(configDir, hasHermesPlugin(findHermesHome())).catch(console.error);
