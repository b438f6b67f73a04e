import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { StringDecoder } from "node:string_decoder";
import type { Handler } from "../config/schema/handler";
import type { ModelCall, Ports, ProcessOutcome } from "../engine/ports";
import { deadline } from "./deadline";
import { runCommand, type RunOptions } from "./processes/command";
import type { ModuleRunner } from "./processes/module";

const JUDGE_TIMEOUT_MS = 30_000;

/** A path as a user writes it: from a folder, or from `~`. */
export function userPath(root: string, path: string): string {
  return resolve(root, path.replace(/^~(?=[\\/])/, homedir()));
}

export function commandEnv(root: string, callerEnv: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const env: NodeJS.ProcessEnv = { CLAUDE_PROJECT_DIR: root, ...callerEnv };
  // The launcher's own. It would turn an Electron app that a handler starts into Node.
  delete env.ELECTRON_RUN_AS_NODE;
  return env;
}

/** The engine's ports on Node. Commands run in the project's root, with the caller's environment. */
export function createPorts(
  root: string,
  callerEnv: NodeJS.ProcessEnv,
  modules: ModuleRunner,
  signal?: AbortSignal,
): Ports {
  const env = commandEnv(root, callerEnv);

  const run = (
    { type, command = "", path = "" }: Handler,
    payload: object,
    options: RunOptions,
  ): Promise<ProcessOutcome> =>
    type === "module"
      ? modules.run(userPath(root, path), payload, options)
      : runCommand(command, `${JSON.stringify(payload)}\n`, options);

  return {
    deadline,
    now: () => new Date(),
    runHandler: (handler, payload) =>
      withinMaxBytes(payload, handler.max_bytes, (cut) =>
        run(handler, cut, { cwd: root, env, signal, timeoutMs: handler.timeout * 1000 }),
      ),
    async askModel({ command, prompt }: ModelCall) {
      if (!command)
        throw new Error('only the mod can use Claude Code\'s sign-in, so here the rule needs a "command"');
      const { exitCode, stdout } = await runCommand(command, prompt, {
        cwd: root,
        env,
        timeoutMs: JUDGE_TIMEOUT_MS,
      });
      if (exitCode !== 0) throw new Error(`its command exited with code ${exitCode}`);
      return stdout;
    },
  };
}

/** Cuts `response_text` to a handler's `max_bytes`, and keeps all of it in a private file while `use` runs. */
async function withinMaxBytes<T>(
  payload: { response_text?: unknown },
  maxBytes: number | undefined,
  use: (payload: object) => Promise<T>,
): Promise<T> {
  const text = payload.response_text;
  if (typeof text !== "string" || maxBytes === undefined || Buffer.byteLength(text) <= maxBytes)
    return use(payload);
  const folder = await mkdtemp(join(tmpdir(), "copydesk-text-"));
  try {
    const response_text_path = join(folder, "response.txt");
    await writeFile(response_text_path, text, { mode: 0o600 });
    // The decoder leaves out a character that the cut goes through.
    const response_text = new StringDecoder().write(Buffer.from(text).subarray(0, maxBytes));
    return await use({ ...payload, response_text, response_text_path });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
