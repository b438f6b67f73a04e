import { findConfigDir } from "../claude/config-dir";
import { disconnect } from "../claude/connection";
import { findHermesHome, hasHermesPlugin } from "../host/hermes/home";
import { rememberedConfigDirs } from "./connection/config-dirs";

// VS Code runs this, without its API, when it next starts after the extension was uninstalled.

for (const configDir of new Set([findConfigDir(), ...rememberedConfigDirs()]))
  disconnect(configDir, hasHermesPlugin(findHermesHome())).catch(console.error);
