import { once } from "node:events";
import { stat } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { DeadlineError } from "../../engine/deadline";
import type { ProcessOutcome } from "../../engine/events/context";
import { LIMITS } from "../../engine/limits";
import { sha256 } from "../files";
import { FLOODED, type RunOptions } from "./command";

const IDLE_MS = 60_000;
const LOAD_MS = 10_000;
const HEAP_MB = 512;
const MOST_LOGGED = 16_000;

// As text, because the bundler would turn this `import()` into a `require`, which cannot load an ES module.
const WORKER_SOURCE = `
  const { parentPort, workerData } = require("node:worker_threads");
  let logged = "";
  process.stdout.write = process.stderr.write = (chunk) => ((logged = (logged + chunk).slice(-${MOST_LOGGED})), true);
  import(workerData).then((module) => {
    const handle = module.default?.default ?? module.default;
    if (typeof handle !== "function") throw new TypeError("NO_DEFAULT_EXPORT");
    parentPort.on("message", async (event) => {
      const stdout = JSON.stringify(await handle(event)) ?? "";
      parentPort.postMessage({ exitCode: 0, stdout, stderr: logged });
      logged = "";
    });
    parentPort.postMessage({});
  });
`;

/** Runs users' modules in workers, which stay warm until the file or the environment changes. What one logs is its `stderr`. */
export class ModuleRunner {
  private readonly idle = new Map<string, { readonly worker: Worker; readonly expiry: NodeJS.Timeout }>();

  async run(path: string, payload: object, { env, timeoutMs }: RunOptions): Promise<ProcessOutcome> {
    const file = await stat(path).catch(() => {
      throw new Error("its file was not found");
    });
    const key = sha256(JSON.stringify([path, file.mtimeMs, file.size, env]));
    const worker = this.take(key) ?? (await this.start(key, path, env, Math.max(timeoutMs, LOAD_MS)));
    worker.postMessage(payload);
    const outcome = (await nextMessage(worker, timeoutMs)) as ProcessOutcome;
    this.keep(key, worker);
    if (outcome.stdout.length > LIMITS.handlerOutput) throw new Error(FLOODED);
    return outcome;
  }

  /** Ends the workers that are kept warm. */
  async close(): Promise<void> {
    for (const key of [...this.idle.keys()]) await this.take(key)?.terminate();
  }

  private async start(key: string, path: string, env: NodeJS.ProcessEnv, timeoutMs: number): Promise<Worker> {
    const worker = new Worker(WORKER_SOURCE, {
      eval: true,
      env,
      workerData: pathToFileURL(path).href,
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
    });
    // A worker can also die between calls, from a timer of its module's.
    worker
      .on("error", () => undefined)
      .on("exit", () => this.idle.get(key)?.worker === worker && this.take(key));
    await nextMessage(worker, timeoutMs);
    return worker;
  }

  private take(key: string): Worker | undefined {
    const kept = this.idle.get(key);
    this.idle.delete(key);
    clearTimeout(kept?.expiry);
    return kept?.worker;
  }

  private keep(key: string, worker: Worker): void {
    void this.take(key)?.terminate();
    worker.unref();
    this.idle.set(key, {
      worker,
      expiry: setTimeout(() => void this.take(key)?.terminate(), IDLE_MS).unref(),
    });
  }
}

/** Ends the worker unless it answers in time. */
async function nextMessage(worker: Worker, timeoutMs: number): Promise<unknown> {
  const done = new AbortController();
  const timer = setTimeout(() => done.abort(), timeoutMs);
  try {
    const exit = once(worker, "exit", done).then(() => Promise.reject(new Error("exit")));
    const [message] = (await Promise.race([once(worker, "message", done), exit])) as [unknown];
    return message;
  } catch (error) {
    void worker.terminate();
    if (done.signal.aborted) throw new DeadlineError(timeoutMs);
    // An error's message is not quoted, since it may hold the text.
    const { name = "an error", message } = (error ?? {}) as Partial<Error>;
    const cause =
      message === "NO_DEFAULT_EXPORT"
        ? "its default export is not a function"
        : message === "exit"
          ? "it exited"
          : `it threw ${name}`;
    throw new Error(cause, { cause: error });
  } finally {
    clearTimeout(timer);
    done.abort();
  }
}
