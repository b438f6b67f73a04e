import { INSTALLERS } from "../agents/installers";
import { findConfigDir } from "../runtime/config-dir";
import { disconnectAgents } from "../runtime/install/lifecycle";
import { removeOwner } from "../runtime/install/owners";
import { rememberedConfigDirs, THIS_EDITOR } from "./connection/config-dirs";

// VS Code runs this, without its API, when it next starts after the extension was uninstalled.

async function release(configDir: string): Promise<void> {
  const wasLastOwner = await removeOwner(configDir, THIS_EDITOR);
  if (wasLastOwner) await disconnectAgents(INSTALLERS, configDir);
}

for (const configDir of new Set([findConfigDir(), ...rememberedConfigDirs()]))
  release(configDir).catch(console.error);
