import { existsSync } from "node:fs";
import { readFile, rm, rmdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { InputError } from "../../../engine/limits";
import { installFile } from "../../../runtime/install/installed-copy";
import { RELEASE } from "../../../runtime/protocol/versions";

// Claude Code loads a plugin from <config>/skills/<name> without asking, and without an entry in settings.

/** The client's validation wants a declaration of the state that `mod/reloads.ts` keeps. */
const STATE_TYPES = `export type Kept = unknown;

declare module "claude-code" {
  interface PluginState {
    copydesk: { session: Kept };
  }
}
`;

export const modFolder = (configDir: string): string => join(configDir, "skills", "copydesk");
const moduleOf = (configDir: string): string => join(modFolder(configDir), "hooks", "copydesk.js");

export function hasMod(configDir: string): boolean {
  return existsSync(moduleOf(configDir));
}

export function assertModFolderIsFree(configDir: string): void {
  if (existsSync(modFolder(configDir)) && !hasMod(configDir)) {
    throw new InputError(
      `${modFolder(configDir)} holds something that is not Copydesk's mod. Move it, then connect.`,
    );
  }
}

export async function installMod(configDir: string, bundleFolder: string): Promise<void> {
  const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
  const folder = modFolder(configDir);
  await installFile(moduleOf(configDir), await readFile(join(bundleFolder, "mod.js")));
  await installFile(join(folder, "hooks", "hooks.json"), json({ modules: ["./copydesk.js"] }));
  await installFile(join(folder, "types.d.ts"), STATE_TYPES);
  await installFile(
    join(folder, ".claude-plugin", "plugin.json"),
    json({
      name: "copydesk",
      version: RELEASE,
      description: "Applies your Copydesk rules to Claude's replies.",
      author: { name: "Copydesk" },
      types: "./types.d.ts",
    }),
  );
}

export async function removeMod(configDir: string): Promise<void> {
  if (!hasMod(configDir)) return;
  await rm(modFolder(configDir), { recursive: true });
  // Succeeds only if the user has no skills of their own.
  await rmdir(dirname(modFolder(configDir))).catch(() => undefined);
}
