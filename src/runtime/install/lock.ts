import { mkdir } from "node:fs/promises";
import { join } from "node:path";

/** Runs work that reads and rewrites the installation's files, while no other process does. */
export async function withInstallLock<T>(configDir: string, work: () => Promise<T>): Promise<T> {
  const { lock } = await import("proper-lockfile");
  await mkdir(configDir, { recursive: true });
  const release = await lock(configDir, {
    lockfilePath: join(configDir, "copydesk.lock"),
    retries: { retries: 300, minTimeout: 20, maxTimeout: 200, randomize: true },
    // The work is a few writes, each of them atomic, so it may as well finish.
    onCompromised: () => undefined,
  });
  return work().finally(() => release().catch(() => undefined));
}
