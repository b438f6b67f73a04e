import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { messageOf } from "../../../engine/limits";
import type { ConnectedRoute } from "../../../engine/reach";
import { oneLine } from "../../../engine/text/quote";
import { PROOF_VARIABLE } from "../../../runtime/protocol/messages";
import { launcherCommand } from "../../../runtime/protocol/places";

// Runs what is installed, to see that it works.

const TIMEOUT_MS = 30_000;

async function inEmptyFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "copydesk-doctor-"));
  return use(folder).finally(() => rm(folder, { recursive: true, force: true, maxRetries: 3 }));
}

async function run(
  [file = "", ...args]: readonly string[],
  cwd: string,
  env: NodeJS.ProcessEnv = {},
): Promise<string> {
  const running = promisify(execFile)(file, args, {
    cwd,
    env: { ...process.env, ...env },
    timeout: TIMEOUT_MS,
    windowsHide: true,
  });
  running.child.stdin?.end();
  return (await running).stdout;
}

/** npm installs the client on Windows as a batch file, which only a shell can start. */
const clientCommand = (client: string, flag: string): string[] =>
  process.platform === "win32" ? ["cmd.exe", "/d", "/c", "call", client, flag] : [client, flag];

/** Why the installed copy cannot fix a sample, if it cannot. */
export function runtimeFault(configDir: string): Promise<string | undefined> {
  return inEmptyFolder(async (folder) => {
    await writeFile(
      join(folder, "rules.json"),
      '{"rules":[{"id":"a","check":"words","words":{"ping":"pong"}}]}',
    );
    await writeFile(join(folder, "text.md"), "ping");
    try {
      // `check` has a bundle of its own, so this tries the other.
      await run(launcherCommand(configDir, "--version"), folder);
      const printed = await run(
        launcherCommand(configDir, "check", "--rules", "rules.json", "text.md"),
        folder,
      );
      return printed === "pong" ? undefined : "it gave a wrong answer";
    } catch (error) {
      const { stderr = "", code } = error as { stderr?: string; code?: unknown };
      if (code === 127) return "the Node.js that installed it is gone, and there is none on the PATH";
      return oneLine(/^\w*Error\b.*/m.exec(stderr)?.[0] ?? messageOf(error)).slice(0, 200);
    }
  });
}

/** Undefined if there is no such program. */
export function clientVersion(client: string): Promise<string | undefined> {
  return inEmptyFolder((folder) => run(clientCommand(client, "--version"), folder)).then(
    (printed) => /\d+\.\d+\.\d+/.exec(printed)?.[0],
    () => undefined,
  );
}

/**
 * Starts the client with no prompt, so no model is called, and gives the routes that answered. It runs in an
 * empty folder, because without a terminal the client would run an unknown project's hooks unasked.
 */
export function answeringRoutes(client: string, configDir: string): Promise<ConnectedRoute[]> {
  return inEmptyFolder(async (folder) => {
    const env = {
      [PROOF_VARIABLE]: folder,
      ...(process.env.CLAUDE_CONFIG_DIR && { CLAUDE_CONFIG_DIR: configDir }),
    };
    await run(clientCommand(client, "--init-only"), folder, env).catch(() => undefined);
    return (["mod", "bridge"] as const).filter((route) => existsSync(join(folder, route)));
  });
}
