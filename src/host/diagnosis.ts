import { existsSync } from "node:fs";
import { connectedRoutes } from "../claude/connection";
import { runtimeManifest } from "../claude/runtime";
import { parseSettings, readSettingsText, settingsPath } from "../claude/settings-file";
import { messageOf } from "../core/limits";
import { isEnabled, parseHermesConfig, streamingPlatforms } from "./hermes/config";
import { findHermesHome, hasHermesPlugin } from "./hermes/home";
import { readHermesConfig } from "./hermes/plugin";
import { describeProblems, type LoadedRules } from "./rule-store";

/** What `doctor --json` prints. These names are public. */
export interface Diagnosis {
  /** What is installed. */
  readonly routes: readonly string[];
  readonly problems: readonly string[];
}

export async function diagnose(configDir: string, loaded: LoadedRules): Promise<Diagnosis> {
  const home = findHermesHome();
  const claudeRoutes = await connectedRoutes(configDir);
  const routes = hasHermesPlugin(home) ? [...claudeRoutes, "hermes"] : claudeRoutes;
  const checks = [
    routes.length === 0 && 'Nothing is connected. Run "copydesk connect".',
    routes.length > 0 &&
      !existsSync(runtimeManifest(configDir)) &&
      'The installed copy of Copydesk is missing. Run "copydesk connect" again.',
    loaded.files.length === 0 && 'There is no rule file. "copydesk init" writes one.',
    ...describeProblems(loaded),
    ...(claudeRoutes.length > 0 ? await settingsProblems(configDir).catch(asProblem) : []),
    ...(hasHermesPlugin(home) ? await hermesProblems(home).catch(asProblem) : []),
  ];
  return { routes, problems: checks.filter((problem) => problem !== false) };
}

const asProblem = (error: unknown): string[] => [messageOf(error)];

async function settingsProblems(configDir: string): Promise<string[]> {
  const { disableAllHooks } = parseSettings(configDir, (await readSettingsText(configDir)) ?? "");
  return disableAllHooks
    ? [`"disableAllHooks" in ${settingsPath(configDir)} switches Copydesk off. Remove it.`]
    : [];
}

async function hermesProblems(home: string): Promise<string[]> {
  const config = parseHermesConfig(await readHermesConfig(home));
  const streaming = streamingPlatforms(config).join(", ");
  return [
    ...(isEnabled(config) ? [] : ['The Hermes plugin is not enabled. Run "hermes plugins enable copydesk".']),
    ...(streaming
      ? [
          `Hermes has streaming on for ${streaming}, so people see unfiltered text first. Switch it off in its config.yaml.`,
        ]
      : []),
  ];
}
