import { existsSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { InputError } from "../../engine/limits";
import { errorCode } from "../../runtime/files";
import { installFile, installRuntime } from "../../runtime/install/installed-copy";
import { RELEASE } from "../../runtime/protocol/hosts";
import { launcherCommand } from "../../runtime/protocol/places";
import { withoutPlugin, withPlugin } from "./config";
import { hasHermesPlugin, pluginFolder } from "./home";

const configPath = (home: string): string => join(home, "config.yaml");

export function readHermesConfig(home: string): Promise<string> {
  return readFile(configPath(home), "utf8").catch((error: unknown) => {
    if (errorCode(error) === "ENOENT") return "";
    throw error;
  });
}

export async function connectHermes(configDir: string, home: string): Promise<void> {
  const folder = pluginFolder(home);
  if (existsSync(folder) && !hasHermesPlugin(home))
    throw new InputError(`${folder} holds something that is not Copydesk's plugin. Move it, then connect.`);
  const before = await readHermesConfig(home);
  const after = withPlugin(before);
  await installRuntime(configDir, __dirname);
  await installFile(
    join(folder, "install.json"),
    JSON.stringify({ version: 1, configDir, command: launcherCommand(configDir, "hook") }),
  );
  await installFile(join(folder, "__init__.py"), await readFile(join(__dirname, "hermes-plugin.py")));
  await installFile(
    join(folder, "plugin.yaml"),
    `name: copydesk\nversion: "${RELEASE}"\ndescription: Applies your Copydesk rules to outbound messages.\n`,
  );
  if (after !== before) await writeFileAtomic(configPath(home), after);
}

/** Says whether the plugin was there. */
export async function disconnectHermes(home: string): Promise<boolean> {
  if (!hasHermesPlugin(home)) return false;
  await rm(pluginFolder(home), { recursive: true });
  const before = await readHermesConfig(home);
  const after = withoutPlugin(before);
  if (after !== before)
    await (after === "" ? rm(configPath(home)) : writeFileAtomic(configPath(home), after));
  return true;
}
