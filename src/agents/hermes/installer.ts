import { existsSync } from "node:fs";
import { readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { InputError, messageOf } from "../../engine/limits";
import { quote } from "../../engine/text/quote";
import { installFile, installRuntime } from "../../runtime/install/installed-copy";
import { launcherCommand } from "../../runtime/protocol/places";
import { RELEASE } from "../../runtime/protocol/versions";
import { readIfText } from "../../runtime/text-input";
import type { Installer, Obstacle } from "../adapter";
import {
  type HermesConfig,
  isEnabled,
  otherEnabledPlugins,
  parseHermesConfig,
  streamingPlatforms,
  withoutPlugin,
  withPlugin,
} from "./config";
import { findHermesHome, hasHermesPlugin, pluginFolder } from "./home";

const REWRITING_HOOK = /transform_llm_output|pre_gateway_text_send/;

const configPath = (home: string): string => join(home, "config.yaml");

export const hermesInstaller: Installer = {
  async connect(configDir) {
    await connectHermes(configDir, findHermesHome());
    return [`Installed the Hermes plugin in ${pluginFolder(findHermesHome())}. Restart Hermes to load it.`];
  },
  disconnect: async () => ((await disconnectHermes(findHermesHome())) ? ["Hermes plugin"] : []),
  installedRoutes: () => Promise.resolve(hasHermesPlugin(findHermesHome()) ? ["hermes"] : []),
  // The plugin only starts the installed copy, so it is the same in every release.
  reinstall: () => Promise.resolve(),
  async diagnose() {
    if (!hasHermesPlugin(findHermesHome())) return { problems: [] };
    return {
      problems: await problemsIn(findHermesHome()),
      untested: ["the plugin inside Hermes. Only its files were checked."],
    };
  },
  fixedByReinstalling: [],
};

async function readHermesConfig(home: string): Promise<string> {
  return existsSync(configPath(home)) ? readFile(configPath(home), "utf8") : "";
}

async function connectHermes(configDir: string, home: string): Promise<void> {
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
async function disconnectHermes(home: string): Promise<boolean> {
  if (!hasHermesPlugin(home)) return false;
  await rm(pluginFolder(home), { recursive: true });
  const before = await readHermesConfig(home);
  const after = withoutPlugin(before);
  if (after !== before)
    await (after === "" ? rm(configPath(home)) : writeFileAtomic(configPath(home), after));
  return true;
}

async function problemsIn(home: string): Promise<Obstacle[]> {
  try {
    const config = parseHermesConfig(await readHermesConfig(home));
    const problems: Obstacle[] = [];
    if (!isEnabled(config))
      problems.push({
        code: "hermes-disabled",
        message: 'The Hermes plugin is not enabled. Run "hermes plugins enable copydesk".',
      });
    const streaming = streamingPlatforms(config).join(", ");
    if (streaming)
      problems.push({
        code: "hermes-streaming",
        message: `Hermes has streaming on for ${streaming}, so people see unfiltered text first. Switch it off in its config.yaml.`,
      });
    for (const rival of await rivalPlugins(home, config))
      problems.push({
        code: "hermes-rival",
        message: `The Hermes plugin ${quote(rival)} also rewrites replies, and Hermes uses the first rewrite that it gets, so that can undo Copydesk's. Disable one of them.`,
      });
    return problems;
  } catch (error) {
    return [{ code: "hermes-config", message: messageOf(error) }];
  }
}

/** Other enabled plugins that name a hook on which only one rewrite can win. */
async function rivalPlugins(home: string, config: HermesConfig): Promise<string[]> {
  const rivals: string[] = [];
  for (const name of otherEnabledPlugins(config)) {
    const folder = join(home, "plugins", name);
    const files = await readdir(folder, { recursive: true }).catch(() => []);
    const texts = await Promise.all(
      files
        .filter((file) => /\.py$|^plugin\.ya?ml$/.test(file))
        .map((file) => readIfText(join(folder, file))),
    );
    if (texts.some((text) => REWRITING_HOOK.test(text ?? ""))) rivals.push(name);
  }
  return rivals;
}
