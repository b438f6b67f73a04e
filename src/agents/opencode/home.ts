import { homedir } from "node:os";
import { join } from "node:path";

// opencode keeps to these folders on every system.

const xdgFolder = (chosen: string | undefined, usual: string): string =>
  join(chosen?.trim() ? chosen : join(homedir(), usual), "opencode");

export const opencodeConfig = (): string => xdgFolder(process.env.XDG_CONFIG_HOME, ".config");
export const opencodeData = (): string => xdgFolder(process.env.XDG_DATA_HOME, ".local/share");
