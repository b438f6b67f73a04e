import { existsSync } from "node:fs";
import { join } from "node:path";
import { PassThrough, type Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { inEmptyFolder, runProgram } from "../../../runtime/doctor/trial-run";
import { readJson } from "../../../runtime/files";
import type { RouteState } from "../../../runtime/storage/route-states";
import type { ClaudeRoute } from "../capabilities";
import { PROOF_VARIABLE } from "../environment";
import type { ModProof } from "../mod-messages";

// Runs Claude Code, to see what it does.

/** Undefined if there is no such program. */
export function clientVersion(client: string): Promise<string | undefined> {
  return inEmptyFolder((folder) => runProgram([client, "--version"], folder)).then(
    (printed) => /\d+\.\d+\.\d+/.exec(printed)?.[0],
    () => undefined,
  );
}

/** A session that reads prompts until its input ends, and so starts, calls no model, and leaves no transcript. */
const EMPTY_SESSION_FLAGS = [
  "-p",
  "--input-format",
  "stream-json",
  "--output-format",
  "stream-json",
  "--verbose",
  "--no-session-persistence",
];

const LONGEST_WAIT_MS = 10_000;

/** An empty input that stays open, because under a policy the client exits without waiting for the mod. */
function openUntil(isDone: () => boolean): Readable {
  const input = new PassThrough();
  void (async (): Promise<void> => {
    const end = Date.now() + LONGEST_WAIT_MS;
    while (!isDone() && !input.destroyed && Date.now() < end) await sleep(50);
    input.end();
  })();
  return input;
}

/**
 * Starts the client with no prompt, and gives the state of each route that answered. It runs in an
 * empty folder, because without a terminal the client would run an unknown project's hooks unasked.
 */
export function answeringRoutes(
  client: string,
  configDir: string,
  expected: readonly ClaudeRoute[],
): Promise<Map<ClaudeRoute, RouteState>> {
  return inEmptyFolder(async (folder) => {
    const env = {
      [PROOF_VARIABLE]: folder,
      ...(process.env.CLAUDE_CONFIG_DIR && { CLAUDE_CONFIG_DIR: configDir }),
    };
    const input = openUntil(() => expected.every((route) => existsSync(join(folder, route))));
    await runProgram([client, ...EMPTY_SESSION_FLAGS], folder, env, input).catch(() => undefined);

    const states = new Map<ClaudeRoute, RouteState>();
    const ofMod = (await readJson(join(folder, "mod"))) as Partial<ModProof> | undefined;
    if (existsSync(join(folder, "mod"))) states.set("mod", ofMod?.underPolicy ? "restricted" : "working");
    if (existsSync(join(folder, "bridge"))) states.set("bridge", "working");
    return states;
  });
}
