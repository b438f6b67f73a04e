import { dirname, join } from "node:path";
import { runtimeEntry } from "../../runtime/install/installed-copy";
import { launcherCommand } from "../../runtime/protocol/places";
import type { AgentDiagnosis } from "../adapter";
import { hookArguments } from "../settings/hook-line";
import { ownFile } from "../settings/own-file";
import { hookInstaller } from "../shared/installer";
import { opencodeConfig } from "./home";
import { opencodeRoute } from "./route";

const MARK = /^\/\/ Copydesk's plugin, version \d+\./m;

export const opencodeInstaller = hookInstaller({
  route: opencodeRoute,
  file: (configDir) => ownFile(join(opencodeConfig(), "plugins", "copydesk.js"), pluginFile(configDir), MARK),
  advice: ["Restart opencode to load it."],
  examine,
});

/** It only loads the installed copy, so it is the same in every release. It does nothing where Copydesk is gone. */
function pluginFile(configDir: string): string {
  const bundle = join(dirname(runtimeEntry(configDir)), "opencode-plugin.js");
  const command = launcherCommand(configDir, ...hookArguments(configDir, "opencode"));
  return `// Copydesk's plugin, version 1. "copydesk disconnect --agent opencode" removes it.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";

const BUNDLE = ${JSON.stringify(bundle)};
const COMMAND = ${JSON.stringify(command)};

export const Copydesk = async (opencode) =>
  existsSync(BUNDLE) ? createRequire(import.meta.url)(BUNDLE).createHooks(opencode, COMMAND) : {};
`;
}

function examine(): Promise<AgentDiagnosis> {
  const isPure = /^(?:1|true)$/i.test(process.env.OPENCODE_PURE ?? "");
  return Promise.resolve({
    problems: isPure
      ? [{ code: "hooks-off", message: "OPENCODE_PURE keeps opencode from loading any plugin. Unset it." }]
      : [],
    untested: ["the plugin inside opencode. Only its files were checked."],
  });
}
