import { readFileSync } from "node:fs";
import { appendFile } from "node:fs/promises";
import { join } from "node:path";
import { comparable } from "../../runtime/protocol/places";

/** The folder of this editor's extensions, which stays the same from one release to the next. */
export const THIS_EDITOR = comparable(join(__dirname, "..", ".."));

/** The uninstall script does not get the user's shell environment, so CLAUDE_CONFIG_DIR is noted beside it. */
const NOTE = join(__dirname, "config-dirs.txt");

export function rememberedConfigDirs(): string[] {
  try {
    return readFileSync(NOTE, "utf8").split("\n").filter(Boolean);
  } catch {
    return [];
  }
}

export async function rememberConfigDir(configDir: string): Promise<void> {
  if (process.env.CLAUDE_CONFIG_DIR && !rememberedConfigDirs().includes(configDir))
    await appendFile(NOTE, `${configDir}\n`).catch(() => undefined);
}
