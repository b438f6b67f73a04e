import { existsSync } from "node:fs";
import { join } from "node:path";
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

/**
 * Starts the client with no prompt, and gives the state of each route that answered. It runs in an
 * empty folder, because without a terminal the client would run an unknown project's hooks unasked.
 */
export function answeringRoutes(client: string, configDir: string): Promise<Map<ClaudeRoute, RouteState>> {
  return inEmptyFolder(async (folder) => {
    const env = {
      [PROOF_VARIABLE]: folder,
      ...(process.env.CLAUDE_CONFIG_DIR && { CLAUDE_CONFIG_DIR: configDir }),
    };
    await runProgram([client, ...EMPTY_SESSION_FLAGS], folder, env).catch(() => undefined);

    const states = new Map<ClaudeRoute, RouteState>();
    const ofMod = (await readJson(join(folder, "mod"))) as Partial<ModProof> | undefined;
    if (existsSync(join(folder, "mod"))) states.set("mod", ofMod?.underPolicy ? "restricted" : "working");
    if (existsSync(join(folder, "bridge"))) states.set("bridge", "working");
    return states;
  });
}
