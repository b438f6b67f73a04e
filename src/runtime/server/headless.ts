import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { InputError, messageOf } from "../../engine/limits";
import { nodeFiles } from "../node-files";
import { findHosts, type HostRecord, isOlderRelease } from "../protocol/hosts";
import type { RequestHandlerOptions } from "../request-handler";
import { isRunning, startHost } from "./host";

const WATCH_INTERVAL_MS = 1000;
/** By default V8 trades tens of megabytes for speed, which a process that mostly waits does not need. */
const SMALL_HEAP = ["--max-semi-space-size=1", "--heap-growing-percent=30"];
const SPARE_IDLE_MS = 5000;

type StartReport = { readonly record: HostRecord } | { readonly error: string };

/** Serves until it is idle, is signalled, or finds its record removed, as `disconnect` does. */
export async function runHeadlessHost(
  { configDir, adapters }: RequestHandlerOptions,
  idleMs: number,
): Promise<void> {
  const report = (outcome: StartReport): void => void process.send?.(outcome);
  let lastRequestAt = Date.now();
  const host = await startHost({
    configDir,
    adapters,
    kind: "headless",
    onRequest: () => (lastRequestAt = Date.now()),
  }).catch((error: unknown) => {
    report({ error: messageOf(error) });
    throw error;
  });
  report({ record: host.record });

  let watch: NodeJS.Timeout | undefined;
  await new Promise<void>((stop) => {
    process.once("SIGTERM", stop).once("SIGINT", stop);
    watch = setInterval(() => {
      const idleFor = Date.now() - lastRequestAt;
      if (idleFor > idleMs || !existsSync(host.recordPath)) stop();
      else if (idleFor > SPARE_IDLE_MS) void isSpare(host.record, configDir).then((spare) => spare && stop());
    }, WATCH_INTERVAL_MS);
  });
  clearInterval(watch);
  await host.close();
}

/** Sessions that start together each start a host, and an update leaves an old one. All but the first in line go. */
async function isSpare({ token, release }: HostRecord, configDir: string): Promise<boolean> {
  const running = (await findHosts(nodeFiles, configDir, "")).filter(({ pid }) => isRunning(pid));
  const first = running.find(({ kind }) => kind === "headless");
  return (
    running.some((other) => isOlderRelease(release, other.release)) ||
    (first !== undefined && first.token !== token)
  );
}

/** Runs `node <args>` as a host that outlives this process, and gives its record once it listens. */
export async function spawnHeadlessHost(args: readonly string[], configDir: string): Promise<HostRecord> {
  const child = spawn(process.execPath, [...SMALL_HEAP, ...args], {
    // It serves every project, and must not keep one of them from being moved or deleted.
    cwd: tmpdir(),
    env: { ...process.env, CLAUDE_CONFIG_DIR: configDir },
    detached: true,
    windowsHide: true,
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  const outcome = await new Promise<StartReport>((resolve) => {
    child.once("message", resolve);
    child.once("error", (error) => resolve({ error: error.message }));
    child.once("exit", (code) => resolve({ error: `it exited with code ${code}` }));
  });
  if (child.connected) child.disconnect();
  child.unref();
  if ("error" in outcome) throw new InputError(`The host did not start: ${outcome.error}`);
  return outcome.record;
}
