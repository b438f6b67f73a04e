import { join } from "node:path";
import { ownFolder } from "../../runtime/protocol/places";
import { sharedFile } from "../settings/hook-file";
import { hookArguments, IS_WINDOWS, posixLine, powershellLine } from "../settings/hook-line";
import { hookInstaller } from "../shared/installer";
import { examineGemini, HOOK_NAME } from "./doctor";
import { geminiHome } from "./home";
import { geminiRoute } from "./route";

export const geminiInstaller = hookInstaller({
  route: geminiRoute,
  file(configDir) {
    const command = (IS_WINDOWS ? powershellLine : posixLine)(configDir, hookArguments(configDir, "gemini"));
    return sharedFile({
      path: join(geminiHome(), "settings.json"),
      allowsComments: true,
      refusesBom: true,
      backupPath: join(ownFolder(configDir), "gemini.backup.json"),
      events: geminiRoute.events,
      hook: { name: HOOK_NAME, type: "command", command },
    });
  },
  advice: ["New sessions follow your rules, in the folders that you have trusted in Gemini CLI."],
  examine: examineGemini,
});
