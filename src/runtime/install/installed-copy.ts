import { existsSync } from "node:fs";
import { chmod, mkdir, readdir, readFile, rm, rmdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { hostsFolder, launcherPath, ownFolder } from "../protocol/places";
import { RELEASE } from "../protocol/versions";
import { launcherFiles } from "./launcher";

// Claude Code runs a copy of Copydesk in its own config folder, so that moving, updating or removing the
// extension or the npm package cannot break a session.

const ONLY_FOR_OTHERS = /^(?:extension|uninstall|config-dirs|worker|webview|library)\.|^package\.json$|^\./;

const runtimeFolder = (configDir: string): string => join(ownFolder(configDir), "runtime");

export const runtimeEntry = (configDir: string): string => join(runtimeFolder(configDir), "copydesk.js");

/** Exists while any route is connected. */
const runtimeManifest = (configDir: string): string => join(runtimeFolder(configDir), "package.json");

/** Replaces the file in one step, as a session may be reading it, and only if it differs. */
export async function installFile(path: string, contents: string | Buffer, mode = 0o644): Promise<void> {
  const existing = await readFile(path).catch(() => undefined);
  if (existing?.equals(Buffer.from(contents))) return chmod(path, mode);
  await mkdir(dirname(path), { recursive: true });
  await writeFileAtomic(path, contents, { mode });
}

export async function installRuntime(configDir: string, bundleFolder: string): Promise<void> {
  const folder = runtimeFolder(configDir);
  await mkdir(ownFolder(configDir), { recursive: true, mode: 0o700 });

  for (const name of (await readdir(bundleFolder)).filter((each) => !ONLY_FOR_OTHERS.test(each))) {
    await installFile(join(folder, name), await readFile(join(bundleFolder, name)));
  }
  for (const { path, contents } of launcherFiles(configDir, runtimeEntry(configDir)))
    await installFile(path, contents, 0o755);
  // "type" keeps a package.json further up, in the home folder, from turning the bundles into ES modules.
  await installFile(
    runtimeManifest(configDir),
    `${JSON.stringify({ version: RELEASE, node: process.execPath, type: "commonjs" })}\n`,
  );
}

async function readManifest(configDir: string): Promise<{ version?: string; node?: string }> {
  try {
    return { ...(JSON.parse(await readFile(runtimeManifest(configDir), "utf8")) as object) };
  } catch {
    return {};
  }
}

export async function installedRelease(configDir: string): Promise<string | undefined> {
  return (await readManifest(configDir)).version;
}

/** Whether the program that is running is the one that installed the copy. */
export async function wasInstalledByThisProgram(configDir: string): Promise<boolean> {
  return (await readManifest(configDir)).node === process.execPath;
}

export async function hasLostItsNode(configDir: string): Promise<boolean> {
  return !existsSync((await readManifest(configDir)).node ?? "");
}

/** Trust and state stay. A headless host exits when it sees its record gone. */
export async function removeRuntime(configDir: string): Promise<void> {
  for (const folder of [runtimeFolder(configDir), dirname(launcherPath(configDir)), hostsFolder(configDir)]) {
    await rm(folder, { recursive: true, force: true });
  }
  // Succeeds only if nothing was ever stored.
  await rmdir(ownFolder(configDir)).catch(() => undefined);
}
