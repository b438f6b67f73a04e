import { execa } from "execa";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { messageOf } from "../../engine/limits";
import { oneLine } from "../../engine/text/quote";
import { launcherCommand } from "../protocol/places";

// Runs what is installed, to see that it works.

const TIMEOUT_MS = 30_000;

export async function inEmptyFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "copydesk-doctor-"));
  return use(folder).finally(() => rm(folder, { recursive: true, force: true, maxRetries: 3 }));
}

/** Gives what the program printed, and rejects if it failed. */
export async function runProgram(
  [file = "", ...args]: readonly string[],
  cwd: string,
  env: NodeJS.ProcessEnv = {},
  input: Readable | string = "",
): Promise<string> {
  return (await execa(file, args, { cwd, env, input, timeout: TIMEOUT_MS })).stdout;
}

/** Why the installed copy cannot fix a sample, if it cannot. */
export function runtimeFault(configDir: string): Promise<string | undefined> {
  return inEmptyFolder(async (folder) => {
    await writeFile(
      join(folder, "rules.json"),
      '{"rules":[{"id":"a","check":"words","words":{"ping":"pong"}}]}',
    );
    await writeFile(join(folder, "text.md"), "ping");
    try {
      // `check`, `host` and the other commands are in three bundles, and each is tried.
      await runProgram(launcherCommand(configDir, "--version"), folder);
      await runProgram(launcherCommand(configDir, "host", "--help"), folder);
      const printed = await runProgram(
        launcherCommand(configDir, "check", "--rules", "rules.json", "text.md"),
        folder,
      );
      return printed === "pong" ? undefined : "it gave a wrong answer";
    } catch (error) {
      const { stderr = "", exitCode } = error as { stderr?: string; exitCode?: number };
      if (exitCode === 127) return "the Node.js that installed it is gone, and there is none on the PATH";
      return oneLine(/^\w*Error\b.*/m.exec(stderr)?.[0] ?? messageOf(error)).slice(0, 200);
    }
  });
}
