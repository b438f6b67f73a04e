// Where Copydesk's files are. The mod has no `node:path`, so paths are joined with "/", which Windows accepts.

export const RULE_FILE = "copydesk.json";
export const LOCAL_RULE_FILE = "copydesk.local.json";

export const LAYERS = ["user", "project", "local"] as const;
/** The place of a rule file among those that are merged. */
export type Layer = (typeof LAYERS)[number];

export const userRuleFile = (configDir: string): string => `${configDir}/${RULE_FILE}`;
export const ownFolder = (configDir: string): string => `${configDir}/copydesk`;
export const hostsFolder = (configDir: string): string => `${ownFolder(configDir)}/hosts`;

/** The command that settings and the mod name. It has no version in its path, so updates break nothing. */
export function launcherPath(configDir: string): string {
  return `${ownFolder(configDir)}/bin/copydesk${isWindowsPath(configDir) ? ".cmd" : ""}`;
}

export function launcherCommand(configDir: string, ...args: readonly string[]): string[] {
  const launcher = launcherPath(configDir);
  // `call` keeps cmd.exe from stripping the quotes around a path with spaces and brackets.
  return isWindowsPath(configDir)
    ? ["cmd.exe", "/d", "/c", "call", launcher.replaceAll("/", "\\"), ...args]
    : [launcher, ...args];
}

/** Such as `\\wsl.localhost\Ubuntu\home`. */
export function isNetworkPath(path: string): boolean {
  return /^(?:\\\\|\/\/)/.test(path);
}

function isWindowsPath(path: string): boolean {
  return /^[A-Za-z]:/.test(path) || isNetworkPath(path);
}

/** One spelling for each path, for comparison only. */
export function comparable(path: string): string {
  const spelled = isWindowsPath(path) ? path.replaceAll("\\", "/").toLowerCase() : path;
  return spelled.replace(/\/+$/, "");
}

export function isInside(folder: string, path: string): boolean {
  return `${comparable(path)}/`.startsWith(`${comparable(folder)}/`);
}

export function parentOf(path: string): string | undefined {
  // Above a share there is no folder, and a look there would go out on the network.
  if (isNetworkPath(path) && path.split(/[\\/]+/).filter(Boolean).length <= 2) return undefined;
  const separator = isWindowsPath(path) ? /[\\/][^\\/]+[\\/]*$/ : /\/[^/]+\/*$/;
  return separator.test(path) ? path.replace(separator, "") : undefined;
}

/** `cwd` is where to look for rules. A `cd` out of the project does not leave the project's rules behind. */
export function callerFolders(
  shellFolder: string,
  sessionRoot: string | undefined,
): { cwd: string; shellFolder: string; sessionRoot?: string } {
  const cwd = sessionRoot && !isInside(sessionRoot, shellFolder) ? sessionRoot : shellFolder;
  return { cwd, shellFolder, sessionRoot };
}
