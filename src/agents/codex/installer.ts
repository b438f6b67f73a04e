import { join } from "node:path";
import { ownFolder } from "../../runtime/protocol/places";
import { sharedFile } from "../settings/hook-file";
import { hookArguments, IS_WINDOWS, posixLine, windowsLine } from "../settings/hook-line";
import { hookInstaller } from "../shared/installer";
import { codexHome } from "./home";
import { codexRoute } from "./route";

export const codexInstaller = hookInstaller({
  route: codexRoute,
  file(configDir) {
    const command = (IS_WINDOWS ? windowsLine : posixLine)(configDir, hookArguments(configDir, "codex"));
    return sharedFile({
      path: join(codexHome(), "hooks.json"),
      refusesBom: true,
      backupPath: join(ownFolder(configDir), "codex.backup.json"),
      events: codexRoute.events,
      hook: { type: "command", command },
    });
  },
  advice: [
    "No rule applies until you approve the hooks: start Codex, type /hooks, and trust each of Copydesk's.",
  ],
  // Loaded on first use, since the extension imports the installer as it starts.
  examine: async (...args) => (await import("./doctor")).examineCodex(...args),
});
