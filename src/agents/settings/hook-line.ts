import { shellWord } from "../../runtime/install/launcher";
import { launcherPath } from "../../runtime/protocol/places";

// The lines that run `copydesk hook` from an agent's settings. Each does nothing where Copydesk is gone.

export const IS_WINDOWS = process.platform === "win32";

/** The agent may not have the variable that chose Copydesk's folder, so the line names it. */
export function hookArguments(configDir: string, agent: string, event?: string): string[] {
  return ["hook", "--agent", agent, ...(event ? ["--event", event] : []), "--config-dir", configDir];
}

export function posixLine(configDir: string, args: readonly string[]): string {
  const launcher = shellWord(launcherPath(configDir));
  return `[ ! -x ${launcher} ] || exec ${launcher} ${args.map(shellWord).join(" ")}`;
}

export function powershellLine(configDir: string, args: readonly string[]): string {
  // PowerShell takes curly quotes for straight ones.
  const word = (text: string): string => (isPlain(text) ? text : `'${text.replace(/['‘’‚‛]/g, "$&$&")}'`);
  const launcher = word(windowsLauncher(configDir));
  return `if (Test-Path -LiteralPath ${launcher}) { & ${launcher} ${args.map(word).join(" ")} }`;
}

/** For an agent that may run the line in cmd.exe or in PowerShell. */
export function windowsLine(configDir: string, args: readonly string[]): string {
  const word = (text: string): string => (isPlain(text) ? text : `"${text}"`);
  const launcher = word(windowsLauncher(configDir));
  return `cmd.exe /d /c if exist ${launcher} call ${launcher} ${args.map(word).join(" ")}`;
}

const isPlain = (word: string): boolean => /^[\w-]+$/.test(word);

const windowsLauncher = (configDir: string): string => launcherPath(configDir).replaceAll("/", "\\");
