import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import type { RunApart } from "../../engine/slow-work";

const IDLE_MS = 10_000;

/** Runs each task in a thread of its own. One thread stays warm for a while, since slow work tends to come again. */
export class SlowWorkThreads {
  private idle?: { readonly worker: Worker; readonly expiry: NodeJS.Timeout };

  readonly run: RunApart = async (task) => {
    const worker = this.takeIdle() ?? new Worker(join(__dirname, "slow-work.js"));
    worker.ref();
    worker.postMessage(task);
    const [result] = (await once(worker, "message")) as [unknown];
    void this.takeIdle()?.terminate();
    worker.unref();
    this.idle = { worker, expiry: setTimeout(() => void this.takeIdle()?.terminate(), IDLE_MS).unref() };
    return result;
  };

  private takeIdle(): Worker | undefined {
    const { worker, expiry } = this.idle ?? {};
    this.idle = undefined;
    clearTimeout(expiry);
    return worker;
  }
}
