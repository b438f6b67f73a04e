import { join } from "node:path";
import type { AgentDiagnosis, DoctorTarget, Obstacle } from "../adapter";
import { HOOK_COMMAND } from "../hook-json/command";
import { hookArguments, IS_WINDOWS, posixLine, powershellLine } from "../settings/hook-line";
import { ownFile } from "../settings/own-file";
import { readSettings } from "../settings/settings-file";
import { hookInstaller } from "../shared/installer";
import { copilotHome } from "./home";
import { copilotRoute } from "./route";

export const copilotInstaller = hookInstaller({
  route: copilotRoute,
  file(configDir) {
    const hookOn = (event: string): object => {
      const args = hookArguments(configDir, "copilot", event);
      return IS_WINDOWS
        ? { type: "command", powershell: powershellLine(configDir, args) }
        : { type: "command", bash: posixLine(configDir, args) };
    };
    const hooks = Object.fromEntries(copilotRoute.events.map((event) => [event, [hookOn(event)]]));
    const contents = `${JSON.stringify({ version: 1, hooks }, null, 2)}\n`;
    return ownFile(join(copilotHome(), "hooks", "copydesk.json"), contents, HOOK_COMMAND);
  },
  advice: ["New sessions follow your rules."],
  examine,
});

async function examine({ folder }: DoctorTarget): Promise<AgentDiagnosis> {
  const files = [
    ...["settings.json", "config.json"].map((name) => join(copilotHome(), name)),
    ...["settings.json", "settings.local.json"].map((name) => join(folder, ".github", "copilot", name)),
  ];
  const problems: Obstacle[] = [];
  for (const file of files) {
    const settings = await readSettings(file, true).catch(() => undefined);
    if (settings?.disableAllHooks === true)
      problems.push({
        code: "hooks-off",
        message: `"disableAllHooks" in ${file} switches Copydesk off in Copilot CLI. Remove it.`,
        file,
      });
  }
  return { problems, untested: ["the hooks inside Copilot CLI. Only its files were checked."] };
}
